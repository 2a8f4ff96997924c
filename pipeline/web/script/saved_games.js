// The dialog of saved games: those in the browser, files and links.

import { button, decoded, element, encoded, notify, piped } from "./data.js";
import { openGame } from "./game.js";
import { inBattle } from "./machine.js";
import { download, latestAutosave, sealedGame, storedGames } from "./storage.js";

const LINK_MARK = "#game=", LONGEST = 16384; // of a file or a link's game; no saved game has half as much
const gamesDialog = /** @type {HTMLDialogElement} */ (element("games"));
const linkField = /** @type {HTMLInputElement} */ (element("link"));
const fileField = /** @type {HTMLInputElement} */ (element("file"));

/** @param {Uint8Array} saved */
function leaveFor(saved) {
  gamesDialog.close();
  openGame(saved);
}

/** @param {string} link */
async function openLink(link) {
  const text = link.split(LINK_MARK).at(-1)?.replace(/\s/g, "").slice(0, LONGEST) ?? "";
  let saved;
  try {
    saved = await piped(
      decoded(text.replaceAll("-", "+").replaceAll("_", "/")),
      new DecompressionStream("deflate"),
    );
  } catch {
    gamesDialog.close();
    return notify("The link is damaged or cut short. Nothing was loaded.");
  }
  leaveFor(saved);
}

/** The game leaves the address, so that a reload does not go back to it. */
async function followAddress() {
  if (!location.hash.startsWith(LINK_MARK)) return;
  await openLink(location.hash);
  history.replaceState(null, "", location.href.split("#")[0]);
}

async function makeLink() {
  const packed = encoded(await piped(sealedGame(), new CompressionStream("deflate")));
  const text = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const page = location.protocol === "file:"
    ? location.pathname.split("/").at(-1)
    : location.href.split("#")[0];
  linkField.value = page + LINK_MARK + text; // without the folder, which is nobody else's business
  linkField.select();
  const copied = await navigator.clipboard?.writeText(linkField.value).then(() => true, () => false);
  element("copied").textContent = copied ? "The link is copied." : "Copy the link from the field.";
}

/** @param {ReturnType<typeof storedGames>[number]} stored */
function gameRow({ key, slot, fits, game, turn, time }) {
  const row = document.createElement("li"), words = document.createElement("span");
  const kind = `${slot ? `Slot ${slot}` : "Automatic"}${fits ? "" : ", of another edition"}`;
  words.textContent = `${kind}: ${turn}. Saved ${new Date(time).toLocaleString()}`;
  const remove = button("Delete", () => {
    remove.replaceWith(button("Delete for good", () => {
      localStorage.removeItem(key);
      row.remove();
    }));
  });
  row.append(words, ...fits ? [button("Open", () => leaveFor(decoded(game)))] : []);
  row.append(button("Download", () => download(decoded(game))), remove);
  return row;
}

export function listGames() {
  element("stored").replaceChildren(...storedGames().map(gameRow));
  element("current").hidden = !inBattle();
  linkField.value = element("copied").textContent = "";
}

export async function offerGames() {
  element("download").onclick = () => download(sealedGame());
  element("share").onclick = makeLink;
  element("follow").onclick = () => openLink(linkField.value);
  fileField.onchange = async () => {
    const bytes = await fileField.files?.[0]?.slice(0, LONGEST).arrayBuffer();
    fileField.value = "";
    if (bytes) leaveFor(new Uint8Array(bytes));
  };
  addEventListener("hashchange", followAddress);
  const latest = latestAutosave();
  if (latest) {
    element("resume").append(button(`Continue: ${latest.turn}`, () => openGame(decoded(latest.game))));
  }
  await followAddress();
}
