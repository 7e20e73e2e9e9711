/** The user's own tables. They travel with each question, and the service keeps none. */

import { Refusal } from "./service.js";

/** @import { Settings } from "./settings.js" */

/** @typedef {{ name: string, digest: string, contents: string, bytes: number }} Upload contents in base 64 */

const MOST_BYTES = 5 * 2 ** 20;

/** @type {Map<string, Upload>} every file that was given since the page was loaded, by its digest */
const given = new Map();

/** @param {number} bytes */
const megabytes = (bytes) => `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MB`;

/**
 * The 64-bit FNV-1a hash, in hexadecimal. A host without HTTPS gets none of the browser's digests.
 * @param {Uint8Array} bytes
 */
function fnv1a(bytes) {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of bytes) {
    // Times the prime 2^40 + 0x1b3, in halves.
    const mixed = (low ^ byte) >>> 0;
    high = (high * 0x1b3 + (mixed << 8) + Math.floor((mixed * 0x1b3) / 2 ** 32)) >>> 0;
    low = (mixed * 0x1b3) >>> 0;
  }
  return [high, low].map((half) => half.toString(16).padStart(8, "0")).join("");
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

/**
 * @param {File} file
 * @param {number} besides the bytes of the other files that it will travel with
 * @returns {Promise<Upload>}
 */
export async function readUpload(file, besides = 0) {
  if (file.size + besides > MOST_BYTES) {
    const others = besides > 0 ? `, and the other tables ${megabytes(besides)}` : "";
    const limit = `The page takes up to ${megabytes(MOST_BYTES)} in all; the command line takes more.`;
    throw new Refusal(`${file.name} is ${megabytes(file.size)}${others}. ${limit}`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read. Is it a folder?`);
  });
  const bytes = new Uint8Array(buffer);
  const digest = fnv1a(bytes);
  const contents = base64(bytes);
  // The rule reader composes accents, which some systems keep apart in a file's name.
  const upload = { name: file.name.normalize(), digest, contents, bytes: file.size };
  given.set(digest, upload);
  return upload;
}

/** A view's tables. Its setting `tables` names each by its content too, as `name:digest/name:digest`. */
export class Uploads {
  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
  }

  /** @returns {Map<string, string>} digests by name */
  listed() {
    return new Map(
      [...this.settings.get("tables").matchAll(/([^/]+):(\w+)/g)].map(([, name, digest]) => [name, digest]),
    );
  }

  /** The listed tables that the page was not given, as after a reload. */
  missing() {
    return [...this.listed()].flatMap(([name, digest]) => (given.has(digest) ? [] : [name]));
  }

  /** @param {string} except a table's name */
  bytes(except) {
    return [...this.listed()].reduce(
      (sum, [name, digest]) => sum + (name === except ? 0 : (given.get(digest)?.bytes ?? 0)),
      0,
    );
  }

  /**
   * Whether a link named another file than this one by the same name.
   * @param {Upload} upload
   */
  surprises({ name, digest }) {
    return this.missing().includes(name) && this.listed().get(name) !== digest;
  }

  /**
   * The rules with their files. Refuses if one is missing, or a bundled table of the same name would stand in.
   * @returns {{ rules: string, files: Record<string, string> }}
   */
  source() {
    const rules = this.settings.get("rules");
    const wanted = this.missing().find((name) => rules.replaceAll('""', '"').normalize().includes(name));
    if (wanted !== undefined) {
      throw new Refusal(`A link holds no files. Choose or drop your ${wanted} again.`, { field: "file" });
    }
    const files = [...this.listed()].flatMap(([name, digest]) => {
      const upload = given.get(digest);
      return upload ? [[name, upload.contents]] : [];
    });
    return { rules, files: Object.fromEntries(files) };
  }
}

/**
 * The value of the setting `tables`.
 * @param {Iterable<[string, string]>} digests by name
 */
export const listing = (digests) => [...digests].map(([name, digest]) => `${name}:${digest}`).join("/");

/**
 * Hears the files that are chosen with a view's input, or dropped anywhere while that view is shown.
 * @param {HTMLFormElement} form
 * @param {(files: File[]) => unknown} listener
 */
export function onFiles(form, listener) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or choosing the same file again, after editing it, would go unheard
    if (files.length > 0) listener(files);
  });
  addEventListener("dragover", ({ dataTransfer }) =>
    form.classList.toggle("dropping", !!dataTransfer?.types.includes("Files")),
  );
  addEventListener("dragleave", () => form.classList.remove("dropping"));
  addEventListener("drop", ({ dataTransfer }) => {
    form.classList.remove("dropping");
    if (!form.hidden && dataTransfer?.files.length) listener([...dataTransfer.files]);
  });
}

// The browser would leave the page to show the file.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
