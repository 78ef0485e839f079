/** Letters whose accent is part of the glyph, so that Unicode does not decompose them. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ħ: "h", æ: "ae", œ: "oe" };

function foldCase(text: string): string {
  // The trip through upper case joins ß with ss, which lower case alone does not.
  return text.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

function dropInvisible(text: string): string {
  // ™ and ® go before normalising, which would turn ™ into letters.
  return text.replace(/[™®©\p{Default_Ignorable_Code_Point}]/gu, "");
}

/** Equal for texts that differ only in case or Unicode form. */
export function identityKey(text: string): string {
  return foldCase(dropInvisible(text).normalize("NFKC")).normalize("NFKC").replace(/\s+/g, " ").trim();
}

/** Also ignores accents, spaces and punctuation. It never holds `%`, `_` or a backslash. */
export function searchKey(text: string): string {
  return (
    foldCase(dropInvisible(text).normalize("NFKD"))
      // Only the Latin, Greek and Cyrillic accents: other marks are vowels or change the letter.
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[øłđħæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
      .normalize("NFC")
      .replace(/[^\p{L}\p{N}\p{M}\p{So}]/gu, "")
  );
}
