// What this browser remembers: its fighter's name, and its seat in each bout.

const BOUT = "rudis.bout.";
const unsaved = new Map(); // For a browser that refuses storage; it lasts until the page closes.

function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export const lastName = () => read("rudis.name") ?? "";

export const keepName = (name) => write("rudis.name", name);

export const recall = (id) => read(BOUT + id) ?? {};

export const remember = (id, facts) =>
  write(BOUT + id, { begun: Date.now(), ...recall(id), ...facts, id });

export const forget = (id) => localStorage.removeItem(BOUT + id);

/** The bouts in which this browser has a seat, the newest first. */
export function bouts() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(BOUT))
      .map(read)
      .filter((bout) => bout?.token)
      .sort((one, other) => other.begun - one.begun);
  } catch {
    return [];
  }
}

/** Go to a bout as its fighter. If the seat cannot be stored, the address carries it. */
export function enter(id, token) {
  location.assign(remember(id, { token }) ? `/b/${id}` : `/b/${id}#seat=${token}`);
}
