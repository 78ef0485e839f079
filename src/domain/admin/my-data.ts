import { actorOf, type Scope } from "../core/scope.ts";
import { selectPersonalData } from "./my-data.sql.ts";

export async function myData(scope: Scope): Promise<string> {
  const [data] = await scope.db.query(selectPersonalData(actorOf(scope).id));
  return JSON.stringify(JSON.parse(data?.json ?? "null"), null, 2);
}
