import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/tables.css";
import { mount } from "svelte";
import App from "./app/App.svelte";

mount(App, { target: document.body });
