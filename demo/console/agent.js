const WAIT_MS = 20_000;

/**
 * A stand-in for an agent. It knows the page only through `getTools()` and `executeTool()`, and follows what the listed
 * tools and their answers tell it. `onCall(name, input)` is told of each call, and returns a listener for its answer.
 */
export function createAgent(modelContext, onCall) {
  const listed = async (matches) => (await modelContext.getTools()).find(({ name }) => matches(name));

  async function execute(tool, input) {
    const onAnswer = onCall(tool.name, input);
    const answer = await modelContext
      .executeTool(tool, input)
      .then(parse, (error) => ({ isError: true, error: error.message }));
    onAnswer(answer);
    return answer;
  }

  /** A tool that is not listed may be one search away. */
  async function search(wanted) {
    const finder = await listed((name) => name.endsWith('find_capabilities'));
    if (finder) await execute(finder, { query: wanted.replaceAll('_', ' ') });
    const tool = await listed((name) => name === wanted);
    if (!tool) throw new Error(`This page offers no tool named ${wanted}.`);
    return tool;
  }

  async function awaitApproval({ approval_id }) {
    for (;;) {
      const status = await listed((name) => name.endsWith('get_action_status'));
      if (!status) throw new Error('The call waits for an approval, and no tool tells its outcome.');
      const answer = await execute(status, { approval_id, wait_ms: WAIT_MS });
      if (answer?.status !== 'PENDING') return answer;
    }
  }

  /** Gives the tool's own result, however long the way to it, or throws the reason why there is none. */
  async function call(name, input) {
    let answer = await execute((await listed((other) => other === name)) ?? (await search(name)), input);
    if (answer?.status === 'TOOL_RETIRED') answer = await execute(await search(name), input);
    if (['APPROVAL_REQUIRED', 'PENDING'].includes(answer?.status) && answer.approval_id)
      answer = await awaitApproval(answer);
    const result = answer?.approval_id && !answer.isError ? (answer.result ?? answer) : answer;
    if (result?.isError) throw new Error(result.error ?? result.reason ?? result.status);
    return result;
  }

  return { call };
}

/** Results arrive as text. */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
