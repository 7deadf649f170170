// Spreadsheets that are dropped on the page, and what a battle's log draws.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";

import { agreesWithProgram, sampleWith, unzipped } from "./figures";
import { fileIn, program, type Test } from "./suite";
import { HEADLINE } from "./visitor";

const data = (name: string) =>
  fileURLToPath(new URL(`../../../tests/data/armies/${name}`, import.meta.url));

const rulesFor = (reading: string, result: string) =>
  `"""${result}"""\nU = ${reading}\ndef play():\n    return result(fact=chance(50) and ${result})\n`;

/** Each roster, the rest of the arguments that read it, and something that is then true. */
const ROSTERS = [
  ["models-piped.csv", "rows", "", "[u.inv_sv for u in U] == [5, None, '4*']"],
  ["weapons.csv", "sheet", "key='Name', lists=['Keywords']", "U['Lance'].range == 36"],
  ["german-excel.csv", "sheet", "lists=['Sonderregeln']", "U['Jäger'].bewegung == 7.5"],
  ["pasted.tsv", "sheet", "lists=['Weapons']", "len(U['Brood Lord'].weapons) == 2"],
] as const;

export const sheetTests: Test[] = [
  {
    name: "reads each roster as the program does, as text and as a workbook",
    async run(visitor) {
      for (const [name, reader, rest, fact] of ROSTERS) {
        const book = name.replace(/\..*/, ".xlsx");
        for (const [path, file] of [
          [`rosters/${name}`, `'${name}'`],
          [`workbooks/${book}`, `'${book}', 'Units'`],
        ] as const) {
          await visitor.openGame("mortar-light");
          const rules = fileIn(visitor, "game.kd", rulesFor(`${reader}(${file}, ${rest})`, fact));
          await visitor.openFiles(rules, data(path));
          await visitor.sees(fact, "h1");
          await visitor.answered(/(49\.9|50\.0)\d*%/);
        }
      }
      for (const [name, words] of [
        ["made-a-date", /row 4, column Range.*date/],
        ["shifted", /row 5, column Points.*#REF!/],
      ] as const) {
        const rules = fileIn(
          visitor,
          "game.kd",
          rulesFor(`sheet('${name}.xlsx', 'Units')`, "True"),
        );
        await visitor.openFiles(rules, data(`workbooks/${name}.xlsx`));
        await visitor.sees(words);
      }
    },
  },
  {
    name: "keeps only the tabs that are read, and gives them back as a workbook",
    async run(visitor) {
      const text = rulesFor("rows('weapons.xlsx', 'Units')", "U[0].range == 24");
      await visitor.openFiles(fileIn(visitor, "game.kd", text));
      await visitor.sees("game.kd needs weapons.xlsx", "dialog");
      const chooser = (await visitor.page.$("input[type=file]")) ?? assert.fail();
      await chooser.uploadFile(data("workbooks/weapons.xlsx"));
      await visitor.answered(/(49\.9|50\.0)\d*%/);
      await visitor.click("Save and share");
      const parts = Object.values(unzipped(await visitor.download("weapons.xlsx"))).join();
      assert.match(parts, /Needle Rifle/);
      assert.doesNotMatch(parts, /Bob/);
      assert.match(program(visitor, "killdice run game.kd --engine exact"), /50(\.0+)?%/);

      await visitor.click("Close");
      const bomb = zipSync({ "xl/workbook.xml": new Uint8Array(65 * 2 ** 20) });
      await visitor.openFiles(fileIn(visitor, "weapons.xlsx", Buffer.from(bomb)));
      await visitor.sees(/Nothing was opened.*64 MiB/, ".notice");
    },
  },
  {
    name: "draws a whole game's log, and brings in a changed sheet until that is undone",
    async run(visitor) {
      await visitor.openGame("bridge");
      await visitor.answered(/4[89]\.\d+%/);
      await visitor.sees(/Who does what.*Musketeers/s);
      await visitor.sees("The leader goes on to win");
      await visitor.sees("590 of 600 points");
      await sampleWith(visitor, "20k");
      await visitor.answered(/±0\.7/);
      await agreesWithProgram(visitor, "tallies.csv");

      const sheet = readFileSync(`${visitor.folder}/bridge.csv`, "utf8");
      await visitor.openFiles(fileIn(visitor, "bridge.csv", sheet.replace("Crown,12", "Crown,99")));
      await visitor.answered(/9\d\.\d+%/);
      await visitor.click("Undo");
      await visitor.answered(/4[89]\.\d+%/, HEADLINE);
    },
  },
];
