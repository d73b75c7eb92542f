// The lab page: a form of every setting, the report on them, and a bout under them.

import { ask } from "./api.js";
import { attempt, byId, html, put, svg } from "./dom.js";
import { enter, keepName, lastName } from "./memory.js";

const form = byId("settings"), challenge = byId("challenge");
const shown = () => form.querySelector(`[data-game="${form.elements.game.value}"]`);
const fieldsOf = (part) => [...part.querySelectorAll("[data-path]")];
const isChanged = (field) => (field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);
let reported;

// A rate stays text, which is exact. What is no number also stays text, for the arena to refuse.
const READERS = {
  whole: (field) => Number(field.value),
  tick: (field) => field.checked,
  list: (field) => field.value.split(/[\s,[\]]+/).filter(Boolean).map((word) => (/^[-+]?\d+$/.test(word) ? Number(word) : word)),
};

/** Only what differs is sent, so a rules file can set the rest. */
function terms() {
  const set = Object.create(null);
  for (const field of fieldsOf(shown()).filter(isChanged)) {
    const path = JSON.parse(field.dataset.path), key = path.pop();
    const table = path.reduce((outer, name) => (outer[name] ??= Object.create(null)), set);
    table[key] = READERS[field.dataset.control]?.(field) ?? field.value;
  }
  return { game: form.elements.game.value, rules: form.elements.rules.value, set };
}

function refresh() {
  for (const part of form.querySelectorAll("[data-game]")) part.hidden = part.disabled = part !== shown();
  for (const field of fieldsOf(form)) field.closest("label").classList.toggle("changed", isChanged(field));
  byId("stale").hidden = reported === JSON.stringify(terms());
}

/** Add an entry, such as an attack, to the table that this box belongs to. */
function add(box) {
  const name = box.value.trim(), table = box.closest(".table"), entries = table.querySelector(".fields");
  if (!name) return box.focus();
  const entry = table.querySelector("template").content.firstElementChild.cloneNode(true);
  entry.querySelector(".name").textContent = name;
  entry.classList.add("added");
  for (const field of fieldsOf(entry)) field.dataset.path = JSON.stringify(JSON.parse(field.dataset.path).map((part) => part || name));
  const [first] = fieldsOf(entry);
  const known = fieldsOf(entries).find((field) => field.dataset.path === first.dataset.path);
  if (!known) entries.append(entry);
  box.value = "";
  (known ?? first).focus();
  // It has no standard value to go back to, so leaving it empty leaves it out.
  for (const field of fieldsOf(entry)) field.required = false;
}

const build = (node, make = html) => {
  if (typeof node === "string") return node;
  const [tag, attributes, ...children] = node, maker = tag === "svg" ? svg : make;
  return maker(tag, attributes, children.map((child) => build(child, maker)));
};

async function report() {
  const asked = terms(), link = byId("download");
  byId("working").textContent = "Solving. Ardor can take up to a minute.";
  try {
    const { article, file } = await ask("/lab", { body: { ...asked, compare: form.elements.compare.checked } });
    put(byId("report"), build(article));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([file], { type: "text/html" }));
    link.download = `${asked.game}-report.html`;
  } finally {
    byId("working").textContent = "";
  }
  reported = JSON.stringify(asked);
  refresh();
  byId("result").hidden = false;
  byId("result").focus({ preventScroll: true });
  byId("result").scrollIntoView();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(byId("study"), byId("problem"), report);
});
form.addEventListener("input", refresh);
form.addEventListener("reset", (event) => {
  event.preventDefault(); // Only this game's settings go back, and the game stays chosen.
  for (const entry of shown().querySelectorAll(".added")) entry.remove();
  for (const field of fieldsOf(shown())) Object.assign(field, { value: field.defaultValue, checked: field.defaultChecked });
  form.elements.rules.value = "";
  refresh();
});
for (const adding of form.querySelectorAll(".adding")) {
  const [box, button] = adding.children;
  button.addEventListener("click", () => add(box));
  box.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), add(box)));
}

challenge.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!form.reportValidity()) return;
  attempt(byId("begin"), byId("refusal"), async () => {
    const { name, computer, seat } = Object.fromEntries(new FormData(challenge));
    const { id, token } = await ask("/bouts", { body: { ...terms(), name, computer: computer || null, seat: Number(seat) } });
    keepName(name);
    enter(id, token);
  });
});

challenge.elements.name.value ||= lastName();
addEventListener("pageshow", refresh);
