import unhomoglyph from "unhomoglyph";

/** Unicode does not split these letters into a base letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ħ: "h", æ: "ae", œ: "oe" };

/** Most text is plain ASCII, for which the keys need no normalising. */
const PLAIN_ASCII = /^[ -~]*$/;

function foldCase(text: string): string {
  // Passing through upper case makes ß equal to ss, which lower case alone does not.
  return text.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

function dropInvisible(text: string): string {
  // Remove ™ and ® before normalising, which would turn ™ into letters.
  return text.replace(/[™®©\p{Default_Ignorable_Code_Point}]/gu, "");
}

/** Returns the same key for texts that differ only in case or Unicode form. */
export function identityKey(text: string): string {
  const visible = dropInvisible(text);
  const folded = PLAIN_ASCII.test(visible)
    ? visible.toLowerCase()
    : foldCase(visible.normalize("NFKC")).normalize("NFKC");
  return folded.replace(/\s+/g, " ").trim();
}

/** Returns the same key for texts that look alike. It is the skeleton of Unicode's UTS 39, with its case folded. */
export function skeleton(text: string): string {
  return foldCase(unhomoglyph(text.normalize("NFKD")).normalize("NFD")).replace(/\s+/g, " ");
}

/** Returns a key that also ignores accents, spaces and punctuation. It never holds `%`, `_` or a backslash. */
export function searchKey(text: string): string {
  const visible = dropInvisible(text);
  if (PLAIN_ASCII.test(visible)) return visible.toLowerCase().replace(/[^a-z0-9]/g, "");
  return (
    foldCase(visible.normalize("NFKD"))
      // Remove only Latin, Greek and Cyrillic accents. In other scripts a mark is a vowel or changes the letter.
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[øłđħæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
      .normalize("NFC")
      .replace(/[^\p{L}\p{N}\p{M}\p{So}]/gu, "")
  );
}
