// Going through a finished bout again, step by step, with the solver's review.

import { ask, sleep } from "../api.js";
import { attempt, byId, count, html, put } from "../dom.js";
import { still } from "../stage/stage.js";
import { markLine, renderStory, stepLines } from "./story.js";

export class Replay {
  marks = [];
  #playing = null;

  constructor(bout, scene) {
    this.bout = bout;
    this.scene = scene;
    const on = (id, event, act) => byId(id).addEventListener(event, act);
    on("back", "click", () => this.#go(Math.max(0, scene.shown - 1)));
    on("next", "click", () => (this.#pause(), this.#next()));
    on("position", "input", (event) => this.#go(Number(event.target.value)));
    on("play", "click", () => (this.#playing ? this.#pause() : this.#play()));
    on("review", "click", () => attempt(byId("review"), byId("review-problem"), () => this.#review()));
  }

  render() {
    const { bout, scene } = this, slider = byId("position"), step = bout.steps[scene.shown - 1];
    byId("replay").hidden = !bout.state.finished || !bout.steps.length;
    if (byId("replay").hidden) return;
    slider.max = bout.steps.length;
    slider.value = scene.shown;
    slider.setAttribute("aria-valuetext", `Step ${scene.shown} of ${bout.steps.length}`);
    const marks = this.marks.filter((mark) => mark.step === scene.shown - 1);
    put(byId("moment"),
      step ? stepLines(bout, step) : html("p", {}, "The fighters take their places."),
      marks.map((mark) => markLine(bout, mark)));
  }

  #go(steps) {
    this.#pause();
    this.scene.cut(steps);
    this.render();
  }

  async #next() {
    if (this.scene.shown === this.bout.steps.length) return;
    const acted = this.scene.advance();
    this.render();
    await acted;
  }

  async #play() {
    if (this.scene.shown === this.bout.steps.length) this.#go(0);
    const run = (this.#playing = {});
    byId("play").textContent = "Pause";
    while (this.#playing === run && this.scene.shown < this.bout.steps.length) {
      await sleep(still() ? 1800 : 400);
      if (this.#playing === run) await this.#next();
    }
    if (this.#playing === run) this.#pause();
  }

  #pause() {
    this.#playing = null;
    byId("play").textContent = "Play";
  }

  async #review() {
    const { bout } = this, verdict = byId("reviewed");
    put(verdict, html("p", {}, "The solver is going over the bout…"));
    const { marks, caveat } = await ask(`${bout.path}/review`).finally(() => put(verdict));
    this.marks = marks;
    put(verdict,
      bout.names.map((name, seat) => {
        const own = this.marks.filter((mark) => mark.seat === seat);
        const lost = own.reduce((sum, mark) => sum + mark.cost, 0);
        return html("p", {}, html("b", {}, name), ` gave away ${lost.toFixed(2)} in ${count(own.length, "order")}.`);
      }),
      caveat && html("p", {}, caveat),
      html("p", { class: "quiet" }, "A cost is what an order gives away against best play, where a win is 1 and a loss is −1."));
    byId("review").hidden = true;
    verdict.focus({ preventScroll: true });
    renderStory(bout, this.marks);
    this.render();
  }
}
