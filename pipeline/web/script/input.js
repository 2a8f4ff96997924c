// The keyboard, the mouse and touch.

import { choices, covers, jumpTo, moveView, pointAt, SPACE, wants } from "./choices.js";
import { at, button, element } from "./data.js";
import { game, hurry, press } from "./game.js";
import { hexAt, hexTop } from "./hexes.js";
import { live } from "./machine.js";
import { screenCanvas } from "./screen.js";
import { mapCanvas, mapSize } from "./whole_map.js";

const LEAST_DRAG = 10, WHEEL_STEP = 50; // in the page's pixels
const TYPING = [at.took_digit, at.took_password_key, at.took_name_key];
/** @type {Record<string, number>} */
const KEYS = {
  ArrowUp: at.KEY_UP,
  ArrowDown: at.KEY_DOWN,
  ArrowLeft: at.KEY_LEFT,
  ArrowRight: at.KEY_RIGHT,
  Enter: at.KEY_RETURN,
  Escape: at.KEY_ESCAPE,
  Backspace: at.KEY_DELETE,
  Delete: at.KEY_DELETE,
};

/** @param {string} name As a KeyboardEvent has it. @returns {number | undefined} */
const keyNamed = (name) => /^[ -~]$/.test(name) ? name.toUpperCase().charCodeAt(0) : KEYS[name];

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const key = keyNamed(event.key), isFinal = key === at.KEY_RETURN || key === at.KEY_ESCAPE;
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isOnControl = event.target !== screenCanvas && event.target !== document.body;
  if (!key || isShortcut || isOnControl || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (!event.repeat || (game.waiting && !isFinal)) press(key);
}

/** Where an event is on a canvas that has so many units across and down. @param {MouseEvent} event */
function placeOf(event, canvas = screenCanvas, across = at.TEXT_COLUMNS, down = at.TEXT_ROWS) {
  const box = canvas.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width * across, (event.clientY - box.top) / box.height * down];
}

/** What a click would do there. @param {MouseEvent} event */
function actionAt(event) {
  if (!game.waiting) return hurry;
  const [x, y] = placeOf(event), line = y * at.PICTURE_LINES / at.PANEL_ROW;
  const choice = choices().find((each) => covers(each, x, y));
  if (choice) return choice.act;
  if (wants(at.took_menu_key, ...TYPING)) return undefined;
  if (!wants(at.took_hex_key, at.took_overview_key)) return () => press(SPACE);
  if (y >= at.PANEL_ROW) return undefined;
  if (wants(at.took_overview_key)) return () => jumpTo(x, line);
  const { column, row } = hexAt(x, line), [left, top] = live.read(at.view_x, 2);
  if (column < 0 || row < 0 || column >= at.VIEW_COLUMNS || row >= at.VIEW_ROWS) return undefined;
  const isCursor = left + column === live.ram[at.cursor_x] && top + row === live.ram[at.cursor_y];
  return () => isCursor ? press(at.KEY_RETURN) : pointAt(left + column, top + row);
}

/** @type {{ from: PointerEvent, view: Uint8Array, moved: boolean } | undefined} */
let drag;
let wheeled = [0, 0];

/** @param {PointerEvent} event */
function pointerMove(event) {
  if (!drag || !event.buttons) {
    screenCanvas.style.cursor = actionAt(event) ? "pointer" : "";
    return;
  }
  const distance = Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY);
  drag.moved ||= distance > LEAST_DRAG && wants(at.took_hex_key);
  if (!drag.moved) return;
  const [fromX, fromY] = placeOf(drag.from), [x, y] = placeOf(event);
  const rows = (fromY - y) * at.PICTURE_LINES / at.PANEL_ROW / at.HEX_LINES;
  moveView(drag.view[0] + (fromX - x) / at.HEX_PITCH, drag.view[1] + rows);
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (event.ctrlKey || !wants(at.took_hex_key, at.took_menu_key)) return;
  event.preventDefault();
  wheeled = [wheeled[0] + event.deltaX, wheeled[1] + event.deltaY];
  const [across, down] = wheeled.map((sum) => Math.sign(Math.trunc(sum / WHEEL_STEP)));
  if (!across && !down) return;
  wheeled = [0, 0];
  if (wants(at.took_hex_key)) moveView(live.ram[at.view_x] + 2 * across, live.ram[at.view_y] + down);
  else if (down) press(down > 0 ? at.KEY_DOWN : at.KEY_UP);
}

/** The screen's choices again as buttons, which a finger can hit; and the keys, while something is to be typed. */
export function offerChoices() {
  element("choices").replaceChildren(...choices().map(({ label, act }) => button(label, act)));
  element("keyboard").classList.toggle("needed", wants(...TYPING));
}

export function listen() {
  addEventListener("keydown", keyDown);
  screenCanvas.onpointerdown = (event) => {
    drag = { from: event, view: live.read(at.view_x, 2), moved: false };
    screenCanvas.setPointerCapture(event.pointerId);
  };
  screenCanvas.onpointermove = pointerMove;
  screenCanvas.onclick = (event) => {
    if (!drag?.moved) actionAt(event)?.();
    drag = undefined;
  };
  screenCanvas.oncontextmenu = (event) => {
    event.preventDefault();
    press(at.KEY_ESCAPE);
  };
  screenCanvas.addEventListener("wheel", wheel, { passive: false });
  mapCanvas.onclick = (event) => {
    const [x, line] = placeOf(
      event,
      mapCanvas,
      mapSize.columns * at.HEX_PITCH + 1,
      hexTop(1, mapSize.rows) + 1,
    );
    const { column, row } = hexAt(x, line);
    pointAt(column, row);
  };
  for (const key of document.querySelectorAll("button[data-key]")) {
    key.addEventListener("click", () => press(keyNamed(key.getAttribute("data-key") ?? "") ?? SPACE));
  }
  element("keys").onclick = () => element("keyboard").classList.toggle("wanted");
}
