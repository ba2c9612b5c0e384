import { call, type Phrasing } from "./expectations";

const analyse = (dataset: string, rest = {}) => call("analyze_data", { dataset, ...rest });
const BY_REGION = { group_by: ["region"], column: "amount" };
const BY_AREA = { group_by: ["地区"], column: "金额" };

export const TABLES: Phrasing[] = [
  ["analyse orders.csv", analyse("orders.csv")],
  ['please summarize "Q1 sales.xlsx" by month', analyse("Q1 sales.xlsx", { group_by: ["month"] })],
  ["sum amount by region in orders.csv", analyse("orders.csv", BY_REGION)],
  ["what is the total amount in sample/orders.csv by region?", analyse("sample/orders.csv", BY_REGION)],
  ["show amount per region from orders.csv", analyse("orders.csv", BY_REGION)],
  ["pie chart of amount by region in orders.csv", analyse("orders.csv", { ...BY_REGION, chart: "pie" })],
  [
    "what's the average unit price in orders.csv",
    analyse("orders.csv", { column: "unit price", stat: "mean" }),
  ],
  [
    "count orders by week and region in orders.csv",
    analyse("orders.csv", { group_by: ["week", "region"], stat: "count" }),
  ],
  ["how many rows are in orders.csv?", analyse("orders.csv", { stat: "count" })],
  [
    "top 5 orders by amount in orders.csv",
    call("filter_data", { dataset: "orders.csv", sort: ["amount desc"], limit: 5 }),
  ],
  ["open orders.csv", call("fetch_data", { source: "orders.csv" })],
  ["show sheet Q2 of sales.xlsx", call("fetch_data", { source: "sales.xlsx", sheet: "Q2" })],
  ["分析一下 销售.xlsx", analyse("销售.xlsx")],
  ["帮我分析一下销售.xlsx的数据", analyse("销售.xlsx")],
  ["按地区汇总订单.csv的金额", analyse("订单.csv", BY_AREA)],
  ["订单.csv 按地区统计金额", analyse("订单.csv", BY_AREA)],
  ["统计订单.csv中各地区的平均金额", analyse("订单.csv", { ...BY_AREA, stat: "mean" })],
  ["订单.csv的金额合计是多少", analyse("订单.csv", { column: "金额" })],
  ["订单.csv里金额最高的5条", call("filter_data", { dataset: "订单.csv", sort: ["金额 desc"], limit: 5 })],
];
