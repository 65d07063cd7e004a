import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { fillAhead } from '../src/gate/forms/fill';
import { FORM_SCRIPT, type FormScript } from '../src/gate/forms/on-demand';
import { readForm, watchSending } from '../src/gate/forms/reading';
import { createFormRuns } from '../src/gate/forms/submit';

const script: FormScript = { createFormRuns, fillAhead, readForm, watchSending };

export default defineUnlistedScript({
  globalName: false,
  main: () => void Reflect.set(globalThis, FORM_SCRIPT, script),
});
