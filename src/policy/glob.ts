/** Compiles a pattern in which `*` stands for any run of characters. It never backtracks, and expects lower case. */
export function globMatcher(pattern: string): (lowerCased: string) => boolean {
  const [head = '', ...middle] = pattern.toLowerCase().split('*');
  const tail = middle.pop();
  if (tail === undefined) return (text) => text === head;
  return (text) => {
    if (!text.startsWith(head) || !text.endsWith(tail)) return false;
    let position = head.length;
    for (const part of middle) {
      const found = text.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    return position <= text.length - tail.length;
  };
}
