// Holds a key or a button down for as long as the mouse or the computer's keyboard does.
// Any element with a data-contact attribute is a way to press that contact.

import { emit, on, send } from "./link.js";

/** A touch that moves further than this, in pixels, is a swipe. */
const TAP_SLOP = 12;

/**
 * The one contact that is down, and the finger on it: a pointer, or a key of the keyboard.
 * A typist's next key goes down before the last is up, and the keypad would ignore it.
 * @type {{finger: string, contact: string} | undefined}
 */
let held;

/**
 * @param {"press" | "release"} type
 * @param {string} contact
 */
function move(type, contact) {
  send({ type, contact });
  for (const element of document.querySelectorAll(`[data-contact="${contact}"]`)) {
    element.classList.toggle("held", type === "press");
  }
}

/**
 * @param {string} finger
 * @param {string} contact
 */
function put(finger, contact) {
  lift();
  emit("acting", { contact });
  held = { finger, contact };
  move("press", contact);
}

/** @param {string} [finger] Any, if none is named. */
function lift(finger = held?.finger) {
  if (!held || held.finger !== finger) return;
  move("release", held.contact);
  held = undefined;
}

/** @param {string} contact */
function tap(contact) {
  put("tap", contact);
  lift();
}

/**
 * @param {HTMLElement} element
 * @param {string} contact
 */
function makePressable(element, contact) {
  /** @type {PointerEvent | undefined} */
  let down;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    down = event;
    if (event.pointerType !== "mouse") return;
    // So that the click which ends this press comes here, wherever the pointer has gone.
    element.setPointerCapture(event.pointerId);
    put("mouse", contact);
  });
  // A touch may be the start of a swipe or a pinch, so it counts only if it ends as a tap.
  element.addEventListener("pointerup", ({ pointerId, screenX, screenY }) => {
    if (down?.pointerId !== pointerId || down.pointerType === "mouse") return;
    if (Math.hypot(screenX - down.screenX, screenY - down.screenY) <= TAP_SLOP) tap(contact);
  });
  // A screen reader or voice control sends only a click.
  element.addEventListener("click", ({ detail }) => {
    if (!down || detail === 0) tap(contact);
    down = undefined;
  });
  // A long touch is a slow tap, not a call for the menu.
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * The contact that a key of the computer's keyboard stands for, if any.
 * @param {KeyboardEvent} event
 */
function contactOf({ key, target, ctrlKey, metaKey, altKey }) {
  const inTextField = target instanceof HTMLInputElement && target.type === "text";
  if (inTextField || ctrlKey || metaKey || altKey) return undefined;
  if (/^[0-9a-d*#]$/i.test(key)) return key.toUpperCase();
  const activates = key === " " || key === "Enter";
  return activates && target instanceof HTMLElement ? target.dataset.contact : undefined;
}

export function startFingers() {
  for (const element of document.querySelectorAll("button")) {
    if (element.dataset.contact) makePressable(element, element.dataset.contact);
  }
  addEventListener("pointerup", ({ pointerType }) => lift(pointerType));
  addEventListener("pointercancel", ({ pointerType }) => lift(pointerType));
  addEventListener("keydown", (event) => {
    const contact = contactOf(event);
    // A held Enter would click its button again and again.
    const repeatsClick = event.repeat && event.key === "Enter";
    if (contact !== undefined || repeatsClick) event.preventDefault();
    if (contact !== undefined && !event.repeat) put(event.code, contact);
  });
  addEventListener("keyup", (event) => {
    // Or letting go of the space bar would also click.
    if (contactOf(event) !== undefined) event.preventDefault();
    lift(event.code);
  });
  // The release would go to another window, or to no board.
  addEventListener("blur", () => lift());
  on("closed", () => lift());
}
