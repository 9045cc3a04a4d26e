// YASGUI's table, with a download that Excel reads as UTF-8 and in which it finds no formula.

import Yasgui from "@zazuko/yasgui";

const { table: Table } = Yasgui.Yasr.plugins;

function cell({ value = "", datatype } = {}) {
  const isNumber = datatype && Number.isFinite(Number(value));
  return `"${/^\s*[=+\-@]/.test(value) && !isNumber ? "'" : ""}${String(value).replaceAll('"', '""')}"`;
}

class SafeTable extends Table {
  download(filename) {
    const getData = () => {
      const names = this.yasr.results.getVariables();
      const rows = this.yasr.results.getBindings().map((row) => names.map((name) => cell(row[name])));
      return `\ufeff${[names, ...rows].join("\r\n")}\r\n`;
    };
    return { ...super.download(filename), getData };
  }
}

Yasgui.Yasr.registerPlugin("table", SafeTable);
