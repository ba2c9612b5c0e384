import type { Text } from "@/lib/platform/i18n";

export const DOCUMENTS: { path: Text; text: Text }[] = [
  {
    path: { en: "sample/product-roadmap.md", zh: "示例/产品路线图.md" },
    text: {
      en: `# Product roadmap

Atlas helps field teams record site visits. This roadmap covers the launch and the two releases after it. Mira owns it.

## Launch

The product launches with offline mode, photo notes and PDF export. Code freeze is on Friday of next week; only fixes go in after that.

## Second release

Shared checklists and calendar sync. Eleven of the fourteen pilot customers asked for checklists, so they come first.

## Not planned

A desktop app. Fewer than 5% of visits are recorded on a laptop.
`,
      zh: `# 产品路线图

Atlas 帮助外勤团队记录现场拜访。本路线图涵盖首次发布及其后两个版本，由李娜负责维护，每两周评审一次，有变动时会在周例会上同步给所有同事，并更新本文档。

## 首次发布

产品首发包含离线模式、照片备注和 PDF 导出。下周五代码冻结，此后只接受缺陷修复。发布前需要完成新手引导的设计评审，以及三家试用客户的验收。

## 第二个版本

共享检查清单和日历同步。14 家试用客户中有 11 家提出需要检查清单，因此优先开发。

## 暂不考虑

桌面端应用。在电脑上记录的拜访不到 5%。
`,
    },
  },
  {
    path: { en: "sample/quarterly-sales-report.md", zh: "示例/季度销售报告.md" },
    text: {
      en: `# Quarterly sales report

Revenue was 486,000, up 12% on the quarter before. The new product brought in 18% of it, all from pilots.

## By region

| Region | Revenue | Change |
| --- | --- | --- |
| North | 212,000 | +9% |
| South | 158,000 | +21% |
| West | 116,000 | +6% |

## Risks

Two large renewals fall due next quarter, together worth 74,000. Tom will visit both customers before the launch.
`,
      zh: `# 季度销售报告

本季度收入 486 万元，环比增长 12%。新产品贡献了其中的 18%，全部来自试用客户。

## 分区域情况

| 区域 | 收入（万元） | 环比 |
| --- | --- | --- |
| 华北 | 212 | +9% |
| 华南 | 158 | +21% |
| 西部 | 116 | +6% |

## 风险

下季度有两家大客户合同到期，合计 74 万元。陈杰将在发布前逐一拜访。
`,
    },
  },
  {
    path: { en: "sample/pricing-meeting-notes.md", zh: "示例/定价会议纪要.md" },
    text: {
      en: `# Pricing meeting notes

Present: Mira Chen, Tom Okafor, Lena Fischer.

## Decisions

- The product costs 12 a seat each month, or 120 a year.
- Pilot customers get 10% off the first year. A larger discount needs Mira's approval.
- The launch budget is 45,000, of which 18,000 is for the event.

## Next steps

- Tom tells the pilot customers.
- Lena updates the pricing page before the code freeze.
`,
      zh: `# 定价会议纪要

参会人：李娜、陈杰、王芳。

## 决定

- 产品定价为每席位每月 68 元，或每年 680 元。
- 试用客户首年享受九折，更大的折扣需李娜批准。
- 发布预算 45 万元，其中 18 万元用于发布会。

## 后续事项

- 陈杰负责通知试用客户。
- 王芳在代码冻结前更新定价页面。
`,
    },
  },
  {
    path: { en: "sample/offline-mode-spec.md", zh: "示例/离线模式技术规格.md" },
    text: {
      en: `# Offline mode specification

A visit can be recorded with no connection, and is uploaded when one returns. Omar owns this document.

## Requirements

- The device keeps up to 500 visits and 2 GB of photos.
- Sync after a day offline finishes within ten seconds on a mobile network.
- No visit is lost if the app is closed during sync.

## Conflicts

When two people change the same visit, both versions are kept and the later editor is asked to choose.
`,
      zh: `# 离线模式技术规格

没有网络时也能记录拜访，恢复连接后自动上传。本文档由张伟负责。

## 需求

- 设备最多保存 500 条拜访记录和 2 GB 照片。
- 断网一天后，在移动网络下十秒内完成同步。
- 同步过程中关闭应用不会丢失记录。

## 冲突处理

两人修改同一条记录时保留两个版本，由后修改的人选择。
`,
    },
  },
  {
    path: { en: "sample/travel-policy.md", zh: "示例/差旅费报销制度.md" },
    text: {
      en: `# Travel policy

Book trains for journeys under five hours, and economy class for flights.

## Limits

Hotels cost at most 160 a night, and meals at most 45 a day.

## Expenses

Hand in receipts within 30 days. Approved expenses are paid with the next salary.
`,
      zh: `# 差旅费报销制度

五小时以内的行程请乘坐高铁，乘飞机限经济舱。

## 标准

住宿每晚不超过 600 元，餐费每天不超过 150 元。

## 报销

请在 30 天内提交发票，审批通过后随下月工资发放。
`,
    },
  },
];
