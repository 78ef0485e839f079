/** BoardGameGeek's XML of plays that each have a quantity. The first player is the file's owner. */
export function repeatedPlays({ plays = 1, quantity = 1, players = 1, comment = "", firstId = 1 }) {
  const others = Array.from({ length: players - 1 }, (_, n) => `<player name="${n}"/>`).join("");
  const contents = `<item name="Duel" objectid="1"/><comments>${comment}</comments><players><player username="me"/>${others}</players>`;
  const play = (_, n) => `<play id="${firstId + n}" date="2026-01-05" quantity="${quantity}">${contents}</play>`;
  return `<plays username="me">${Array.from({ length: plays }, play).join("")}</plays>`;
}
