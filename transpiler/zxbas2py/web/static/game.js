// A page that plays one game, which starts by itself.

import { find, pageData } from "#dom.js";
import { Player } from "#player.js";

const root = find(document, ".player", HTMLElement);
const player = new Player(root, root.parentElement === document.body ? document.body : root);
player.play(pageData("game"));
player.focus();
