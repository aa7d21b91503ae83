import BookOpen from "@lucide/svelte/icons/book-open";
import Bookmark from "@lucide/svelte/icons/bookmark";
import ChartColumn from "@lucide/svelte/icons/chart-column";
import ClipboardList from "@lucide/svelte/icons/clipboard-list";
import MessageSquare from "@lucide/svelte/icons/message-square";
import Scale from "@lucide/svelte/icons/scale";
import Settings from "@lucide/svelte/icons/settings";
import Sunrise from "@lucide/svelte/icons/sunrise";

/** Ctrl and its `key` open a screen. */
export const SCREENS = [
  { id: "today", label: "Today", icon: Sunrise, key: "0" },
  { id: "chat", label: "Chat", icon: MessageSquare, key: "1" },
  { id: "library", label: "Library", icon: BookOpen, key: "2" },
  { id: "demand", label: "Demand", icon: ChartColumn, key: "3" },
  { id: "orders", label: "Orders", icon: ClipboardList, key: "4" },
  { id: "memory", label: "Memory", icon: Bookmark, key: "5" },
  { id: "policy", label: "Policy", icon: Scale, key: "6" },
  { id: "settings", label: "Settings", icon: Settings, key: "7" },
] as const;

export type Screen = (typeof SCREENS)[number]["id"];
