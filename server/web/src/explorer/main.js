import { createApp } from "vue";

import App from "./App.vue";
import "./explorer.css";

createApp(App).mount("#explorer");
