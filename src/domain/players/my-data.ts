import { actorOf, badToken, type Scope } from "../core/scope.ts";
import { personalRulesOf } from "../core/table-rules.ts";
import { selectPersonalData } from "./my-data.sql.ts";

export async function myData(scope: Scope): Promise<string> {
  const [row] = await scope.db.query(selectPersonalData(scope.features, actorOf(scope).id));
  if (!row) throw badToken();
  const { data } = row;
  for (const rule of personalRulesOf(scope.features))
    if ("myData" in rule && rule.present)
      data[rule.myData] = (data[rule.myData] as never[]).map((item) => rule.present?.(item, scope));
  return JSON.stringify(data, null, 2);
}
