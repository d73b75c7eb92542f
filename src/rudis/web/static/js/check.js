// The page that checks a pasted thread or record.

import { ask } from "./api.js";
import { attempt, byId, capital, html, passages, put } from "./dom.js";

byId("check").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(byId("verify"), byId("problem"), async () => {
    byId("verdict").hidden = true;
    const { fault, notes, story, title } = await ask("/verify", { body: { text: byId("thread").value } });
    byId("verdict").className = `card prose ${fault ? "faulty" : "sound"}`;
    put(byId("verdict"),
      html("h2", {}, fault ? "This does not hold" : "Everything holds"),
      fault && html("p", { class: "fault" }, capital(fault), "."),
      notes.map((note) => html("p", {}, note)),
      html("h2", {}, title),
      passages(story));
    byId("verdict").hidden = false;
    byId("verdict").focus();
  });
});

byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) byId("thread").value = await target.files[0].text();
});
