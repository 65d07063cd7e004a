import { type ParsedFile, parseRulesetFile } from '../../policy/parse-file';
import { LIMITS } from '../../protocol/limits';
import { messageOf } from '../../protocol/message-of';
import { Button } from '../kit/buttons';
import { useFilePicker } from '../kit/use-file-picker';

export type RuleFile = ParsedFile & { name: string };

async function parsed(file: File): Promise<ParsedFile> {
  try {
    // One byte past the limit is enough to refuse a file of any size.
    return parseRulesetFile(new Uint8Array(await file.slice(0, LIMITS.ruleFileBytes + 1).arrayBuffer()));
  } catch (error) {
    return { ok: false, error: { cause: messageOf(error) } };
  }
}

export function RuleFileButton({ label, onRead }: { label: string; onRead: (file: RuleFile) => void }) {
  const picker = useFilePicker('.json,.jsonc,.txt', async (file) =>
    onRead({ ...(await parsed(file)), name: file.name }),
  );
  return (
    <>
      <Button onPress={picker.pick}>{label}</Button>
      {picker.input}
    </>
  );
}
