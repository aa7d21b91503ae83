import BookOpen from "@lucide/svelte/icons/book-open";
import Bookmark from "@lucide/svelte/icons/bookmark";
import ChartColumn from "@lucide/svelte/icons/chart-column";
import ClipboardList from "@lucide/svelte/icons/clipboard-list";
import MessageSquare from "@lucide/svelte/icons/message-square";
import Scale from "@lucide/svelte/icons/scale";
import Settings from "@lucide/svelte/icons/settings";

export const SCREENS = [
  { id: "chat", label: "Chat", icon: MessageSquare },
  { id: "library", label: "Library", icon: BookOpen },
  { id: "demand", label: "Demand", icon: ChartColumn },
  { id: "orders", label: "Orders", icon: ClipboardList },
  { id: "memory", label: "Memory", icon: Bookmark },
  { id: "policy", label: "Policy", icon: Scale },
  { id: "settings", label: "Settings", icon: Settings },
] as const;

export type Screen = (typeof SCREENS)[number]["id"];
