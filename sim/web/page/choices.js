// The choices that stand for the setting switches.
//
// A switch is in force at once: the computer takes over a side in mid-game, and another opponent
// wipes the score. So a choice waits while it could spoil something by accident.

import { find, setText } from "./dom.js";
import { on, send } from "./link.js";

export const OPPONENT_SWITCHES = 0b0011;
export const STARTER_SWITCHES = 0b1100;
const COIN_TOSS_SWITCH = 0b1000;

/** @type {import("./link.js").Events["view"] | undefined} */
let view;

export function pressNewGame() {
  send({ type: "press", contact: "btnC" });
  send({ type: "release", contact: "btnC" });
}

/** A group of radio buttons, whose values are places of the switches in a mask. */
class Choice {
  /** Whether the checked option has yet to go to the switches. */
  isWaiting = false;
  /** Where the switches were last seen, and where they are going. */
  #inForce = NaN;
  #asked = NaN;

  /**
   * @param {string} id
   * @param {number} mask
   * @param {string} waitingNote
   */
  constructor(id, mask, waitingNote) {
    this.group = find(id, HTMLFieldSetElement);
    this.options = [...this.group.querySelectorAll("input")];
    this.mask = mask;
    this.waitingNote = waitingNote;
    on("view", ({ switches }) => {
      // The coin toss overrides the switch beside it.
      const value = switches & mask & COIN_TOSS_SWITCH || switches & mask;
      if (value === this.#inForce) return;
      this.#inForce = this.#asked = value;
      this.#setWaiting(this.isWaiting && this.#checked !== value);
      this.#show();
    });
    on("refused", () => this.#show());
  }

  get #checked() {
    return Number(this.options.find((option) => option.checked)?.value);
  }

  #show() {
    if (this.isWaiting) return;
    for (const option of this.options) option.checked = Number(option.value) === this.#inForce;
  }

  /** @param {boolean} isWaiting */
  #setWaiting(isWaiting) {
    this.isWaiting = isWaiting;
    setText(`${this.group.id}-note`, isWaiting ? this.waitingNote : "");
  }

  wait() {
    this.#setWaiting(this.#checked !== this.#asked);
  }

  apply() {
    this.#setWaiting(false);
    this.#asked = this.#checked;
    send({ type: "switches", mask: this.mask, value: this.#checked });
  }
}

/** The arrow keys check each option that they pass, so theirs waits until it is clearly meant. */
function startOpponent() {
  const choice = new Choice("opponent", OPPONENT_SWITCHES, "Enter confirms");
  const confirm = () => choice.isWaiting && choice.apply();
  let byArrow = false;
  /** The opponent against whom someone has won. */
  let scoredWith = NaN;
  on("view", ({ status, switches }) => {
    const opponent = switches & OPPONENT_SWITCHES;
    scoredWith = status.endsWith("wins") || opponent === scoredWith ? opponent : NaN;
  });
  choice.group.addEventListener("keydown", ({ key }) => {
    byArrow = key.startsWith("Arrow");
    if (key === "Enter" || key === " ") confirm();
  });
  choice.group.addEventListener("keyup", () => (byArrow = false));
  // Not `change`, which a click on the option that is waiting would not cause.
  choice.group.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const isAtStake = view?.moves.length || !Number.isNaN(scoredWith);
    if (byArrow && isAtStake) choice.wait();
    else choice.apply();
  });
  choice.group.addEventListener("focusout", ({ relatedTarget }) => {
    if (!choice.options.some((option) => option === relatedTarget)) confirm();
  });
  on("acting", confirm);
}

/** The starter changes only while the person has no mark for the computer to take over. */
function startStarter() {
  const choice = new Choice("starter", STARTER_SWITCHES, "from the next game");
  const applyIfUnplayed = () => {
    if (!choice.isWaiting || !view?.you || view.lesson || view.position.includes(view.you)) return;
    choice.apply();
    // The computer may have opened already, or the coin be waiting for its toss.
    pressNewGame();
  };
  choice.group.addEventListener("change", () => {
    choice.wait();
    applyIfUnplayed();
  });
  // Before the press that starts the next game, so that a move which follows it is kept.
  on("acting", ({ contact }) => {
    const startsGame = contact === "btnC" || (contact === "A" && view?.knowsWiring);
    if (!choice.isWaiting || !startsGame || view?.lesson) return;
    pressNewGame();
    choice.apply();
  });
  on("view", ({ switches }) => {
    choice.group.disabled = (switches & OPPONENT_SWITCHES) === 0;
    applyIfUnplayed();
  });
}

export function startChoices() {
  on("view", (latest) => (view = latest));
  startOpponent();
  startStarter();
}
