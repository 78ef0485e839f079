import { identityKey } from "../../common/fold.ts";
import { parseInput } from "../../common/input.ts";
import { MAX_LISTED_MEMBERS, requireAtMost, SAMPLE_SIZE, type FileLimits } from "../limits.ts";
import { textIn } from "../reading/cells.ts";
import { parseChoices, type ReadOptions } from "../reading/choices.ts";
import { checkGarbled, cleanCell, GARBLED_AT_SOURCE } from "../reading/clean-text.ts";
import { chooseColumns, describeTable, missingColumn, type Columns, type TableReport } from "../reading/columns.ts";
import { Findings, type Remark } from "../reading/findings.ts";
import { patterns, type Vocabulary } from "../reading/header-row.ts";
import { readTable } from "../reading/read-table.ts";
import type { Row, RowProblem, Table } from "../reading/table.ts";
import type { Invitee } from "../../domain/admin/invitations.ts";
import { email as emailField, name as nameField } from "../../domain/players/player-fields.ts";
import { z } from "zod";
import { compact } from "es-toolkit";

const HEADERS = {
  email: patterns(`e?mail(address|adresse|adres)?(1(value)?)? (adresse|adres|indirizzo|endereco)(de)?e?mail courriel
    correo(electronico)? (member|primary|contact|your)email(address)? address`),
  firstName: patterns("(first|given|fore)name prenom vorname voornaam imie primeironome"),
  lastName: patterns(
    "(last|family|sur)name nomdefamille nachname achternaam nazwisko apellidos? sobrenome apelido cognome",
  ),
  name: patterns(
    "(full|display|member|player|your)?name nom(complet)? nombre(completo)? nome(completo)? naam imieinazwisko member player",
  ),
};

type Field = keyof typeof HEADERS;

const MEMBER_LIST: Vocabulary<Field> = { headers: HEADERS, required: ["email"] };

/** A mail program writes an address as `Otto Berg <otto@example.org>`. */
const WITH_NAME = /^"?([^<>]*?)"? ?<([^<>]+)>$/;

const address = z.strictObject({ email: emailField });

export interface MembersFileReport extends TableReport {
  rows: number;
  /** These repeat another row's address. */
  merged: number;
  /** These have no address. */
  skipped: number;
  problemCount: number;
  problems: RowProblem[];
  warnings: string[];
  sample: Invitee[];
}

/** Where first names have a column, a plain "Name" or "Nom" may hold either the last name or the whole. */
function wholeName(first: string, last: string, name: string): string {
  const has = (part: string): boolean => ` ${name} `.includes(` ${part} `) && name !== part;
  if (last !== "") return has(last) ? name : compact([first || name, last]).join(" ");
  return first === name || has(first) ? name : compact([first, name]).join(" ");
}

function inviteeOf({ cells }: Row, columns: Columns<Field>, table: Table, remark: Remark): Invitee | null {
  function cell(field: Field): string {
    const text = cells[columns.get(field) ?? -1] ?? "";
    if (checkGarbled(text, field, table.isEncodingInDoubt)) remark(GARBLED_AT_SOURCE);
    return textIn(cleanCell(text)) ?? "";
  }
  const [, shownName = "", given = cell("email")] = WITH_NAME.exec(cell("email").slice(0, 1000)) ?? [];
  const typedName = wholeName(cell("firstName"), cell("lastName"), cell("name")) || shownName;
  if (given === "") {
    remark("A row has no address, and is left out", typedName);
    return null;
  }
  const [first = "", ...others] = given.replace(/^mailto:/i, "").split(/ ?[,;] ?/);
  if (others.some(Boolean)) remark("A row has several addresses, and only the first is invited", given);
  const { data: name = null } = nameField.safeParse(typedName);
  if (name === null && typedName !== "") remark("A name is too long, and is left out", typedName);
  return { ...parseInput(address, { email: first }), name };
}

/** Reads a list of people with their addresses. Call it through `readInWorker`. */
export async function readMembers(
  file: Buffer,
  options: ReadOptions,
  limits: FileLimits,
): Promise<{ report: MembersFileReport; invitees: Invitee[] }> {
  const choices = parseChoices(MEMBER_LIST, options);
  const table = await readTable(file, choices, limits);
  const columns = await chooseColumns(table, choices);
  const findings = new Findings();
  const byKey = new Map<string, Invitee>();
  let [rows, skipped] = [0, 0];
  for await (const row of columns.has("email") ? table.rows() : [missingColumn(table, "e-mail addresses")]) {
    requireAtMost(MAX_LISTED_MEMBERS, ++rows, "rows");
    if ("message" in row) findings.addProblem(row);
    else
      findings.attempt(row.line, (remark) => {
        const invitee = inviteeOf(row, columns, table, remark);
        const key = identityKey(invitee?.email ?? "");
        if (!invitee) skipped++;
        else if (!byKey.has(key)) byKey.set(key, invitee);
        else if (invitee.name !== byKey.get(key)?.name)
          remark("Two people share an address, and only the first is invited", invitee.email);
      });
  }
  const [invitees, { problems, problemCount }] = [[...byKey.values()], findings];
  const report = {
    ...describeTable(table, columns),
    rows,
    merged: rows - invitees.length - skipped - problemCount,
    skipped,
    problems,
    problemCount,
    warnings: [
      ...(table.warnings ?? []),
      ...(invitees.length > 0 && invitees.every(({ name }) => name === null) ? ["No names were found."] : []),
      ...findings.warnings(),
    ],
    sample: invitees.slice(0, SAMPLE_SIZE),
  };
  return { report, invitees };
}
