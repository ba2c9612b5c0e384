import type { Config } from "@/lib/platform/config/schema";
import type { Tool } from "@/lib/tools/define";
import { addColumn } from "./add-column";
import { analyzeData } from "./analyze-data";
import { fetchData } from "./fetch-data";
import { filterData } from "./filter-data";
import { joinData } from "./join-data";
import { queryDatabase } from "./query-database";

export function dataTools({ databases }: Config): Tool[] {
  return [fetchData, filterData, analyzeData, addColumn, joinData, queryDatabase(databases)];
}
