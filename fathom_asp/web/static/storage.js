// The browser's storage, which may be full or forbidden. What it will not take is held in memory.

function area(name) {
  const held = new Map();
  const attempt = (use, otherwise) => {
    try { return use(window[name]); } catch { return otherwise; }
  };
  return {
    get: (key) => held.get(key) ?? attempt((storage) => JSON.parse(storage.getItem(key)), null),
    set(key, value) {
      const stored = attempt((storage) => storage.setItem(key, JSON.stringify(value)) ?? true, false);
      if (stored) held.delete(key);
      else held.set(key, value);
    },
    remove(key) {
      held.delete(key);
      attempt((storage) => storage.removeItem(key));
    },
    keys: (prefix) => [...new Set([...held.keys(), ...attempt(Object.keys, [])])]
      .filter((key) => key.startsWith(prefix)).sort(),
    get failing() { return held.size > 0; },
  };
}

export const browser = area("localStorage");
export const tab = area("sessionStorage");

const setting = (storage, key) => ({ get: () => storage.get(key), set: (value) => storage.set(key, value) });

export const chosenLevel = setting(browser, "fathom level");
export const knownLevels = setting(browser, "fathom levels");
export const tabGame = setting(tab, "fathom playing");
export const tabOpening = setting(tab, "fathom opening");
export const tabLevel = setting(tab, "fathom opening level");
export const tabWalk = setting(tab, "fathom walkthrough");
export const tabDraft = setting(tab, "fathom draft");

export const levelForNewGames = () => chosenLevel.get() ?? "bookkeeping";
