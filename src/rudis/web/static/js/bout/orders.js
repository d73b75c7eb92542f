// The form on which an order is tapped together, looked over and sent.

import { ask, insist, randomHex } from "../api.js";
import { attempt, byId, capital, html, put } from "../dom.js";
import { still } from "../stage/stage.js";
import { witness } from "./witness.js";

/** Send an order with fresh randomness. The same request is repeated until it is answered. */
export async function send(bout, order, say, problem) {
  const body = { turn: bout.state.turn, order, say, nonce: randomHex() };
  await insist(`${bout.path}/orders`, { token: bout.token, body }, () => {
    problem.textContent = "Your order has not arrived yet. It will be sent again until it does.";
  });
  problem.textContent = "";
  if (order !== "yield") witness(bout, body);
}

export class OrderForm {
  form = byId("order");
  #turn = null;

  constructor(bout, show) {
    this.bout = bout;
    this.show = show;
    this.form.addEventListener("change", () => this.#preview());
    this.form.addEventListener("submit", (event) => (event.preventDefault(), this.#submit()));
    this.form.addEventListener("click", (event) => event.detail && this.#reveal(event.target));
    byId("hint").addEventListener("click", () => this.#hint());
  }

  /** Lay out this turn's menu. What was chosen stays for as long as the turn does. */
  render() {
    const { menu, state, steps } = this.bout;
    this.form.hidden = !menu;
    if (!menu) return;
    if (this.#turn !== state.turn) {
      this.#turn = state.turn;
      put(byId("questions"), menu.map((question, number) => this.#question(question, number)));
      byId("questions").className = menu.length > 1 ? "chips" : menu[0][1].length > 5 ? "rows many" : "rows";
      put(byId("advice"));
      byId("coaching").textContent = steps.length < 2 ? this.show.coaching : "";
      byId("order-problem").textContent = "";
      byId("confirm").textContent = this.show.confirmation;
      byId("hint").hidden = !state.computer;
    }
    this.#preview();
  }

  #question([title, options], number) {
    return html("fieldset", {},
      html("legend", {}, title, this.show.badge?.(options[0][0]) && html("small", {}, " chance to win the flip")),
      html("div", { class: "options" }, options.map((option) => {
        const [words] = option, badge = this.show.badge?.(words);
        const label = words.replace(`${title.toLowerCase()} `, "");
        return html("label", { class: "option" },
          html("input", { type: "radio", name: `part-${number}`, value: words, required: true, checked: options.length === 1 }),
          html("b", {}, capital(label)),
          badge && html("span", { class: "badge" }, badge, html("span", { class: "unseen" }, " to win")),
          html("small", {}, this.show.note(number, option)));
      })),
    );
  }

  #chosen() {
    const given = new FormData(this.form);
    return this.bout.menu.map((_, number) => given.get(`part-${number}`));
  }

  #preview() {
    if (!this.bout.menu) return;
    const choose = (words) => [...this.form.elements].find((input) => input.value === words).click();
    put(byId("preview"), this.show.preview(this.#chosen(), choose));
  }

  /** Once a tap has made the order whole, bring what it leads to, and its button, onto the screen. */
  #reveal(tapped) {
    if (tapped.type !== "radio" || this.#chosen().includes(null)) return;
    const behavior = still() ? "instant" : "smooth";
    requestAnimationFrame(() => byId("confirm").scrollIntoView({ block: "nearest", behavior }));
  }

  #submit() {
    const problem = byId("order-problem"), say = byId("say");
    attempt(byId("confirm"), problem, async () => {
      await send(this.bout, this.#chosen().join(", "), say.value, problem);
      say.value = "";
    });
  }

  #hint() {
    const turn = this.#turn;
    attempt(byId("hint"), byId("order-problem"), async () => {
      put(byId("advice"), html("p", {}, "The solver is thinking…"));
      const { lines } = await ask(`${this.bout.path}/hint`, { token: this.bout.token }).finally(() => put(byId("advice")));
      if (turn === this.#turn) put(byId("advice"), lines.map((line) => html("p", {}, line)));
    });
  }
}
