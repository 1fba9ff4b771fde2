// What pytest_cdp/dom/world.py declares ahead of the files that it joins.
declare const api: Record<string, (...given: any[]) => any>;
