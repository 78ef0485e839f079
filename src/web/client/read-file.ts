import { Failure } from "./failure.ts";

function read(start: (reader: FileReader) => void, field: string): Promise<FileReader["result"]> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Failure("The file cannot be read. If it has changed, choose it again.", field));
    start(reader);
  });
}

/** Reads the file that was chosen in a field. A browser refuses one that has changed on disk since. */
export async function readBytes(file: File, field: string): Promise<ArrayBuffer> {
  return (await read((reader) => reader.readAsArrayBuffer(file), field)) as ArrayBuffer;
}

/** Reads UTF-8, or UTF-16 with a byte order mark. */
export async function readText(file: File, field: string): Promise<string> {
  const text = (await read((reader) => reader.readAsText(file), field)) as string;
  if (/[\0\ufffd]/.test(text)) throw new Failure("The file has another encoding. Save it as UTF-8.", field);
  return text;
}
