import { reactive, markRaw, watch } from "vue";

import { root, word } from "./site.js";

/** Follows an address, which may be empty. The last answer stays until the next has come. */
export function useAnswer(address) {
  const answer = reactive({ data: null, error: "", isLoading: false });
  watch(
    address,
    async (path, _, onReplaced) => {
      Object.assign(answer, { isLoading: Boolean(path), error: "" }, path ? {} : { data: null });
      if (!path) return;
      const request = new AbortController();
      onReplaced(() => request.abort());
      const outcome = await ask(root + path, request.signal);
      if (!request.signal.aborted) Object.assign(answer, { data: null, isLoading: false }, outcome);
    },
    { immediate: true },
  );
  return answer;
}

async function ask(address, signal) {
  try {
    const response = await fetch(address, { signal });
    return response.ok ? { data: markRaw(await response.json()) } : { error: await response.text() };
  } catch {
    return { error: word("unreachable") };
  }
}
