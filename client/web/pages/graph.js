// X's chance after each move of a round. A click goes to that move.
import { isBlamed } from "../model/phrases.js";
import { element, hasChanged, shape } from "./dom.js";

/** @import { Fields } from "../model/connection.js" */

/** @param {(ply: number) => void} onChoose @returns {(judged: Fields[], ply: number) => void} draws it */
export function graph(onChoose) {
  const root = element("graph");
  let count = 0;
  root.onclick = ({ clientX }) => {
    const { left, width } = root.getBoundingClientRect();
    onChoose(Math.min(Math.floor(((clientX - left) / width) * count), count - 1));
  };
  return (judged, ply) => {
    count = judged.length;
    if (!hasChanged(root, `${ply} ${judged.map((row) => row.after + `${row.verdict}`)}`)) return;
    const heights = [judged[0]?.before ?? "50", ...judged.map((row) => row.after)].map(
      (chance) => 100 - Number(chance),
    );
    const picture = shape("svg", { viewBox: `0 0 ${count || 1} 100`, preserveAspectRatio: "none" });
    picture.append(
      shape("polygon", {
        points: `0,100 ${heights.map((y, x) => `${x},${y}`).join(" ")} ${count},100`,
      }),
      shape("line", { class: "even", x1: 0, x2: count, y1: 50, y2: 50 }),
      ...judged.flatMap((row, x) =>
        isBlamed(row)
          ? [
              shape("line", {
                class: "blamed",
                x1: x,
                x2: x + 1,
                y1: heights[x],
                y2: heights[x + 1],
              }),
            ]
          : [],
      ),
      shape("rect", { x: ply, width: 1, y: 0, height: 100 }),
    );
    root.replaceChildren(picture);
  };
}
