// From a citation (line, column, words) to the characters of a source that it covers.

const LONGEST_GAP = 300; // between two words of a sentence: a line break, or a link's address

export class Lines {
  constructor(text) {
    this.text = text.replace(/\n$/, "");
    this.starts = [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
  }

  /** Where a line starts and ends. Lines count from 1. */
  bounds(line) {
    return [this.starts[line - 1], (this.starts[line] ?? this.text.length + 1) - 1];
  }

  /** Give `{start, end, first, last}`, as offsets and as lines, or null if the place is not in the text. */
  span({ line, column, text }) {
    if (!line || line > this.starts.length) return null;
    const [lineStart, lineEnd] = this.bounds(line);
    let start = lineStart;
    if (column) {
      // Columns count code points, where JavaScript counts UTF-16 units.
      for (let n = 1; n < column && start < lineEnd; n++) start += this.text.codePointAt(start) > 0xffff ? 2 : 1;
    }
    if (!column || start >= lineEnd) start = lineStart + Math.max(0, this.text.slice(lineStart, lineEnd).search(/\S/));
    const end = (column && text && this.#endOf(text, start)) || lineEnd;
    let last = line;
    while (this.starts[last] < end) last++;
    return { start, end, first: line, last };
  }

  /** A cited sentence has lost its wraps and its Markdown, so it is followed a word at a time. */
  #endOf(sentence, start) {
    let position = start;
    for (const [word] of sentence.matchAll(/[\p{L}\p{N}]+|\S/gu)) {
      const found = this.text.slice(position, position + LONGEST_GAP + word.length).indexOf(word);
      if (found < 0) return null;
      position += found + word.length;
    }
    return position;
  }
}
