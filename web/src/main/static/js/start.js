/** Starts the static page, or says why it cannot. It is a classic script in old syntax, so that any browser runs it. */

/** A WebAssembly module with a struct type and a `try_table`: the newest features that the engine uses. */
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 2, 95, 0, 96, 0, 0, 3, 2, 1, 1, 10, 8, 1, 6, 0, 31, 64, 0, 11, 11];

const TOO_OLD =
  "This browser is too old for Clocktower, or has WebAssembly switched off. Use Chrome or Edge 137, Firefox 131, Safari 18.4, or a later version.";

const NO_HOST =
  "Browsers do not run this page straight from a disk. Put its folder on any web host and open it there, or use “clocktower serve”.";

/** @param {string} reason */
function refuse(reason) {
  const note = document.createElement("p");
  note.className = "error";
  note.setAttribute("role", "alert");
  note.textContent = reason;
  document.getElementsByTagName("main")[0].appendChild(note);
}

if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(PROBE))) {
  refuse(TOO_OLD);
} else if (location.protocol === "file:") {
  refuse(NO_HOST);
} else {
  const script = document.createElement("script");
  script.type = "module";
  script.src = "js/main.js";
  document.head.appendChild(script);
}
