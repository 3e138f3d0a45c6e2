/** Brings a page to life. Without it the page is still the whole book, to read. */

import { mountAnswers } from "./answers/blocks.js";
import { mountDesk } from "./answers/desk.js";
import { h } from "./dom.js";
import { mountReading } from "./reading.js";
import { numberMarks } from "./review/places.js";
import { mountReview } from "./review/switch.js";
import { mountRunnables } from "./runner/box.js";
import { mountSimulators } from "./simulators.js";
import { watchSeat } from "./store.js";

const main = document.querySelector("main") ?? document.body;
const tools = h("div", { class: "tools" });
(document.querySelector(".quarto-secondary-nav > div") ?? main).append(tools);

document.documentElement.classList.add("live");
numberMarks(main);
watchSeat();
mountReading(main);
mountAnswers(main);
mountRunnables(main);
mountDesk(tools);
const followLink = mountReview(main, tools);
await mountSimulators(main);
followLink();
document.documentElement.classList.add("ready");
