/** The lowest score of each rank above 0. The database's `rank_of` has them too. */
const RANK_FLOORS = [2501, 5001, 7501, 10_001];

export function rankOf(score: number): number {
  return RANK_FLOORS.filter((floor) => score >= floor).length;
}
