import { Screen } from "./football/screen.js";
import { Seat } from "./football/seat.js";

new Seat(new Screen(/** @type {HTMLElement} */ (document.getElementById("game"))), "").moveTo("/play");
