// A workflow against the same calls made one by one, and what it takes to show its run.
import type { RunSummary } from "@/lib/workflows/run/summary";
import { Office } from "../tests/support/office";
import { medianMs, printTable } from "./measure";

const SIZES = [5, 50, 500];

const STEPS: Record<string, (item: string) => { tool: string; input: object }> = {
  reads: (item) => ({ tool: "execute_calculation", input: { expression: `${item} * 7 / 3` } }),
  writes: (item) => ({ tool: "create_task", input: { title: `Order ${item}`, due_date: "Friday" } }),
};

const medianOfFew = (work: () => Promise<unknown>) => medianMs(work, { runs: 5, warmUp: 1 });

export async function benchWorkflows(): Promise<void> {
  const office = new Office();
  try {
    const ada = await office.addUser("Ada Park");
    await office.start();
    const rows = [];
    for (const [name, step] of Object.entries(STEPS)) {
      await ada.tool("save_workflow", { name, steps: [{ ...step("{{$item}}"), for_each: "$inputs.items" }] });
      await medianMs((run) => ada.tool("run_workflow", { name, inputs: { items: [run] } }), { runs: 1 });
      for (const size of SIZES) {
        const items = Array.from({ length: size }, (_, index) => String(index));
        let id = "";
        const whole = await medianOfFew(async () => {
          const key = crypto.randomUUID();
          const ask = async () =>
            (await ada.tool<RunSummary>("run_workflow", { name, inputs: { items } }, key)).data;
          let data = await ask();
          while (data.state === "running") data = await ask();
          if (data.state !== "succeeded") throw new Error(`The run is ${data.state}`);
          id = data.run_id;
        });
        const oneByOne = await medianOfFew(async () => {
          for (const { tool, input } of items.map(step)) await ada.tool(tool, input);
        });
        const shown = await medianOfFew(() => ada.request("GET", `/runs/${id}`));
        rows.push([`${size} ${name}`, oneByOne, whole, `${(whole / oneByOne).toFixed(2)}×`, shown]);
      }
    }
    printTable(["Over HTTP (ms)", "One by one", "As a workflow", "Ratio", "Reading its history"], rows);
  } finally {
    await office.close();
  }
}
