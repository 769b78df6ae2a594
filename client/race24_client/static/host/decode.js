// Text out of a file, however a person's editor or spreadsheet saved it.

/** Without a BOM, UTF-16 shows as a zero byte beside most characters. @param {Uint8Array} bytes */
function wideEncoding(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const zeros = [0, 0];
  for (const [index, byte] of bytes.entries()) if (byte === 0) zeros[index % 2]++;
  if (Math.max(...zeros) <= bytes.length / 8) return null;
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

/** @param {Uint8Array} bytes @param {string} encoding */
function strictly(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** Chinese takes two high bytes a character; an accent in Western text stands among plain letters.
 * @param {Uint8Array} bytes */
function looksChinese(bytes) {
  const high = [...bytes.keys()].filter((index) => bytes[index] > 0x7f);
  const paired = high.filter((index) => bytes[index - 1] > 0x7f || bytes[index + 1] > 0x7f);
  return paired.length > high.length * 0.8;
}

/** @param {Uint8Array} bytes @returns {string | null} Null for what is not text, such as XLSX. */
export function decodeText(bytes) {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  if (isZip) return null;
  const wide = wideEncoding(bytes);
  const text = wide
    ? new TextDecoder(wide).decode(bytes)
    : (strictly(bytes, "utf-8") ??
      (looksChinese(bytes) ? strictly(bytes, "gb18030") : null) ??
      new TextDecoder("windows-1252").decode(bytes));
  return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
}
