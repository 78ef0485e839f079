/** Lists the lowest score of each rank above 0. The SQL function `rank_of` has the same values. */
const RANK_FLOORS = [2501, 5001, 7501, 10_001];

export function rankOf(score: number): number {
  return RANK_FLOORS.filter((floor) => score >= floor).length;
}
