// What pytest_cdp/dom/script.py declares ahead of the files that it joins.
declare const api: Record<string, (...given: any[]) => any>;
