import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

// The viewer's package.json holds the tests' one dependency too.
const { chromium } = createRequire(new URL("../../../web/package.json", import.meta.url))(
  "playwright-core",
);

// The headless shell has no windows of its own to draw, and so takes a third less time.
function findChromium() {
  const found = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("No Chromium is on PATH. Install it, or name it in CHROMIUM.");
  return found;
}

/** Drawing in software takes the cores, so only what looks at the stage asks for `webgl`. */
export function launchChromium({ webgl = false } = {}) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findChromium(),
    args: ["--disable-quic", webgl ? "--enable-unsafe-swiftshader" : "--disable-3d-apis"],
  });
}
