import { z } from "zod";
import { chartSchema, fileSchema, pageSchema } from "@/lib/office/data/dataset-views";
import { XLSX_TYPE } from "@/lib/office/data/write-xlsx";
import { downloadSchema } from "@/lib/office/reports/reports";
import type { RouteGroup } from "../route";

const BYTES = "application/octet-stream";
const flag = z.boolean().optional();

export const FILE_ROUTES: RouteGroup = {
  title: { en: "Files, tables and reports", zh: "文件、表格与报告" },
  routes: [
    {
      id: "uploadFile",
      call: "PUT /files/{path}",
      summary: { en: "Upload a file", zh: "上传文件" },
      details: {
        en: "Answers once it is searchable; problem says why a file was kept but not read. It replaces a file of that path, unless keep_both or only_new is true.",
        zh: "文件可被搜索后返回；problem 说明文件已保存但无法读取的原因。除非 keep_both 或 only_new 为 true，否则会替换同路径的文件。",
      },
      query: z.object({ keep_both: flag, only_new: flag }),
      body: BYTES,
      data: "store_upload",
      isAction: true,
    },
    {
      id: "downloadFile",
      call: "GET /files/{path}",
      summary: { en: "Download a file", zh: "下载文件" },
      query: z.object({ preview: flag }),
      gives: [BYTES],
    },
    {
      id: "getReport",
      call: "GET /reports/{path}",
      summary: { en: "Preview or download a report", zh: "预览或下载报告" },
      details: { en: "With a format, the answer is the file.", zh: "指定 format 时返回文件。" },
      query: downloadSchema.partial(),
      example: { format: "docx" },
      data: z.object({ html: z.string() }),
      gives: [BYTES],
    },
    {
      id: "getDataset",
      call: "GET /datasets/{id}",
      summary: { en: "Read a page of a dataset's rows", zh: "分页读取数据集" },
      query: pageSchema,
      data: z.looseObject({}),
    },
    {
      id: "chartDataset",
      call: "GET /datasets/{id}/chart",
      summary: { en: "Get a dataset's chart", zh: "获取数据集的图表" },
      query: chartSchema,
      data: z.looseObject({}),
    },
    {
      id: "downloadDataset",
      call: "GET /datasets/{id}/download",
      summary: { en: "Download a dataset", zh: "下载数据集" },
      query: fileSchema,
      gives: ["text/csv", XLSX_TYPE],
    },
  ],
};
