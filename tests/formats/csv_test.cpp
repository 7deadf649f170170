#include <bit>
#include <charconv>
#include <cmath>
#include <random>
#include <vector>

#include "formats/cells_file.hpp"
#include "formats/limits.hpp"
#include "formats/records.hpp"
#include "games/kinds.hpp"
#include "helpers.hpp"
#include "model/digest.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

using namespace killdice;
using namespace formats;
using namespace testing;
using namespace std::string_literals;

namespace {

std::string cells(const std::string& bytes) {
  return describe(parse_cells(games::barrage_kind(), bytes, "c.csv"));
}

void check_refusals(const std::string& start, const std::vector<Example>& examples) {
  for (const Example& example : examples) {
    CAPTURE(example.text.substr(0, 100));
    CHECK_THAT(refusal([&] { cells(start + example.text); }), ContainsSubstring(example.outcome));
  }
}

std::string csv_of(const Record& record) {
  std::string line;
  append_csv(line, record);
  return line;
}

}  // namespace

TEST_CASE("cells saved by any spreadsheet are the clean ones") {
  for (const std::string name :
       {"clean.csv", "german-excel.csv", "with-title.csv", "unicode-text.txt"}) {
    CHECK(cells(read_data("inputs/cells-" + name)) ==
          "Close order: 0.5 false light | Open order: 2.5 true heavy");
  }
  for (const char* text : {"label,target.spacing\ra,0.5\rb,2",
                           "sep=;\r\nlabel;target.spacing\r\na;0,50\r\nb;2,000\r\n",
                           "Trials, club night\nlabel|target.spacing\na|.5\nb|2",
                           "Target spacing\n\nlabel,target.spacing\na,0.5,,\nb,2,,\n",
                           ",label,,target.spacing\n,a,,0.5\n,,,\n,b,,2\n",
                           "\"label\", \"Target Spacing\"\n\"a\", \"0,5\" \n\"b\",\" 2\"\n"}) {
    CAPTURE(text);
    CHECK(cells(text) == "a: 0.5 | b: 2");
  }
  CHECK(cells("target.spacing\r\n0,5\r\n2\r\n") == "0.5 | 2");
}

TEST_CASE("cells as R and pandas write them are read") {
  const auto assault_cells = [](const std::string& name) {
    return describe(parse_cells(games::assault_kind(), read_data("inputs/" + name), name));
  };
  CHECK(assault_cells("cells-row-numbers.csv") == "2 | 3");
  CHECK(assault_cells("cells-r-missing.csv") == "2 -");
  for (const char* text :
       {"\"\",\"target.spacing\",\"ranging.registered\"\n\"7\",0.5,NA\n\"3\",NA,TRUE\n",
        "\"\";\"target.spacing\";\"ranging.registered\"\n\"1\";0,5;NA\n\"2\";NA;TRUE\n",
        "\"\",\"X\",\"target.spacing\",\"ranging.registered\"\n\"1\",1,0.5,NA\n\"2\",2,NA,TRUE\n",
        ",target.spacing,ranging.registered\n0,0.5,\n1,,True\n",
        ",Unnamed: 0,target.spacing,ranging.registered\n0,0,0.5,\n1,1,,True\n"}) {
    CAPTURE(text);
    CHECK(cells(text) == "0.5 - | - true");
  }
  CHECK(cells("label,target.men\nNA,NA\n") == "NA: -");
}

TEST_CASE("a column marked with # is kept as it was typed, and is part of the job") {
  const auto read = [](const std::string& bytes) {
    return parse_cells(games::barrage_kind(), bytes, "c.csv");
  };
  const model::Axis axis = read("#points,target.men,# My remarks\n-5,3,\"a, b\"\n007,4,\n");
  CHECK(describe(axis) == "3 | 4");
  CHECK(axis.own_columns ==
        std::vector<model::OwnColumn>{{"#points", {"-5", "007"}}, {"# My remarks", {"a, b", ""}}});
  CHECK(csv_of({own_field("-5"), own_field("007"), own_field("1.50"), own_field("=1"),
                own_field("")}) == "-5,007,1.50,'=1,\n");

  const auto hash = [&](const std::string& bytes) {
    return model::Digest().add(games::barrage_kind(), read(bytes)).value();
  };
  CHECK(hash("#points,target.men\n5,3\n") != hash("#points,target.men\n6,3\n"));
  CHECK(hash("#points,target.men\n5,3\n") != hash("#cost,target.men\n5,3\n"));
}

TEST_CASE("an empty field keeps the scenario's value, and a list is one field") {
  CHECK(cells("label,cover.circles,target.men\nbare,,\nwood,\"[[1,2,3]]\",4\n") ==
        "bare: - - | wood: [[1,2,3]] 4");
}

TEST_CASE("labels are kept as they were typed") {
  CHECK(cells("label,cover.canopy_chance\nNone,0\nSome,50\nTotal,100\n") ==
        "None: 0 | Some: 50 | Total: 100");
  CHECK(cells(read_data("inputs/cells-awkward-labels.csv")) ==
        "=2+2: 1 | <b>wide</b>, \"open\": 3 | $5 v $10: 2");
  CHECK(cells("label,target.men\r\n\"two\r\nlines\",1\r\n'44,2\r\n6\" gun,3\r\n\"A\" Coy,4\r\n") ==
        "two\nlines: 1 | '44: 2 | 6\" gun: 3 | \"A\" Coy: 4");
}

TEST_CASE("a sweep's cells.csv reads back as its cells") {
  CHECK(cells("cell,label,target.men,status,trials,killed,killed>=4,reason\n"
              "1,'=2+2,3,ok,10,1.5,0.1,\n2,b,4,skipped,,,,\"this, that\"\n") == "=2+2: 3 | b: 4");
  check_refusals("", {{"cell,status,trials,killed\n1,ok,5,1\n", "no column is a parameter"},
                      {"cell,target.men,status,target.spcing\n1,2,ok,3\n", "'target.spacing'?"}});
}

TEST_CASE("a fault in a cells file is named with its line") {
  check_refusals("", {{"", "c.csv: the file is empty"},
                      {"label,target.men\n", "no cells follow"},
                      {"Title\ntarget.spcing;target.mn\n1;2\n", "c.csv:2: unknown parameter"},
                      {"label,defender.hmg\na,1\n", "belongs to an assault or a town"},
                      {"Remarks,target.men\na,1\n", "head it '#Remarks' to copy it"},
                      {"label,target.men\na,1\nb,2\nTotal,3\n\n", "c.csv:4: this row is the total"},
                      {"mortar.calibre,Mortar.Caliber\nlight,heavy\n", "there twice"},
                      {"a,3\nlabel,target.men\nb,4\n", "c.csv:1: this row has values"},
                      {",target.men\nlight,3\n", "c.csv:2: column 1 holds 'light' but has no name"},
                      {",target.men\n1,3\n1,4\n", "c.csv:3: column 1 holds '1' but has no name"},
                      {"target.men,\n3,0\n", "c.csv:2: column 2 holds '0' but has no name"},
                      {"#points,#points,target.men\n1,2,3\n", "there twice"},
                      {"#points\n1\n", "no column is a parameter"},
                      {"label;mortar.move_limit\na;1.000\n", "could be 1 or 1000"},
                      {"label;ranging.range\na;2.000\n", "could be 2 or 2000"},
                      {"\"label,target.men\n", "c.csv:1: a quote opens"}});
  check_refusals("label,target.spacing,target.men\n\"a\nb\",1,2\n",
                 {{"c,1\n", "c.csv:4: the row has 2 fields"},
                  {"c,1,5,2\n", "c.csv:4: the row has 4 fields"},
                  {"c,1,5,\n", "c.csv:4: the row has 4 fields"},
                  {"c,\"1,234\",2\n", "could be 1.234 or 1234"},
                  {"c,01-May,2\n", "looks like a date"},
                  {"c,#REF!,2\n", "is not a number"},
                  {"\nc,1,201\n", "c.csv:5: target.men = 201"},
                  {"\"c,1,2\n", "c.csv:4: a quote opens"}});
}

TEST_CASE("a cells file past a limit is refused") {
  check_refusals("label,target.men\n",
                 {{repeated("a,1\n", kMostCells + 1), "c.csv:1000002: the file passes the limit"},
                  {repeated(",", kMostColumns + 1), "columns"},
                  {repeated("a", kMostLabelBytes + 1) + ",1", "label is longer"},
                  {"a," + repeated("1", kMostFieldBytes + 1), "field is longer"},
                  {std::string(kMostCellsBytes, '\n'), "limit of 64 MiB"}});
  check_refusals("cover.circles\n", {{repeated("[" + repeated(",", 50000) + "\n", 201), "values"}});
}

TEST_CASE("text stays text in CSV, and numbers stay numbers") {
  CHECK(csv_of({"=2+2"s, "-1"s, "@a"s, "'44"s, "+a,b"s, "a\"b"s, "a;=1"s, "a\nb"s, "é"s}) ==
        "'=2+2,'-1,'@a,''44,\"'+a,b\",\"a\"\"b\",\"a;'=1\",\"a\nb\",é\n");
  CHECK(csv_of({-1.5, -0.0, 1e6, 1e13, 0.0001, 2.5e-9, UINT64_MAX, Field(), std::nan("")}) ==
        "-1.5,0,1000000,10000000000000,0.0001,2.5e-09,18446744073709551615,,\n");
  CHECK(csv_of({model::Value(true), model::Value("3d6"), model::Value(model::Numbers{100}),
                model::Value(model::Rows{{-1, 0.5}, {2, 3}})}) ==
        "true,3d6,\"[100]\",\"[[-1,0.5],[2,3]]\"\n");
}

TEST_CASE("every double reads back from CSV") {
  std::mt19937_64 random(1);
  int wrong = 0;
  for (int i = 0; i < 100000; ++i) {
    const auto any = std::bit_cast<double>(random());
    const double number = i % 2 == 0 ? any : std::ldexp(static_cast<double>(random()), -(i % 90));
    if (!std::isfinite(number)) continue;
    const std::string line = csv_of({number});
    double back = 0;
    std::from_chars(line.data(), line.data() + line.size(), back);
    wrong += back == number ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("JSON keeps each value's type") {
  const Table table{{"a", "b\"", "c"},
                    {{"=1\n\xFF"s, HUGE_VAL, model::Value(model::Rows{{1, 2.5}})},
                     {Field(), std::uint64_t{7}, model::Value(false)}}};
  CHECK(to_json(table) ==
        "[\n{\"a\":\"=1\\n\uFFFD\",\"b\\\"\":null,\"c\":[[1,2.5]]},\n"
        "{\"a\":null,\"b\\\"\":7,\"c\":false}\n]\n");
  CHECK(to_json({{"a"}}) == "[\n]\n");
}
