// Runs the page's motion.js, whose path is the argument, on thumbnails from standard input.
// It first prints the width that it wants, and then a line of JSON for each line that it is given.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

// Outside a package, Node would not take a .js file for a module.
const source = encodeURIComponent(readFileSync(process.argv[2], "utf8"));
const { Motion, THUMBNAIL_WIDTH } = await import(`data:text/javascript,${source}`);

const motion = new Motion();
console.log(THUMBNAIL_WIDTH);
for await (const line of createInterface({ input: process.stdin })) {
  const { grey, width, height, ms } = JSON.parse(line);
  motion.see(new Uint8Array(Buffer.from(grey, "base64")), width, height, ms);
  console.log(JSON.stringify([motion.picture, motion.isAtRest, motion.isCovered]));
}
