"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { ScheduleView } from "@/lib/workflows/schedules/view";
import { Button } from "../../ui/button";
import { Section } from "../section";
import { type Schedulable, ScheduleDialog } from "./schedule-dialog";
import { ScheduleRow } from "./schedule-row";

interface Props {
  schedules: ScheduleView[];
  workflows: Schedulable[];
  /** These are the schedules of the one workflow that is given. */
  isOfOne?: boolean;
}

export function Schedules({ schedules, workflows, isOfOne }: Props): ReactNode {
  const t = useTranslations("schedules");
  const [open, setOpen] = useState<{ schedule?: ScheduleView }>();
  const add = (
    <Button icon={Plus} onClick={() => setOpen({})}>
      {t("new")}
    </Button>
  );
  return (
    <>
      <Section title={t("title")} action={add} empty={t(isOfOne ? "noneOfOne" : "none")}>
        {/* Pausing one must not slide another under the pointer, so they are not in the order of their times. */}
        {schedules
          .toSorted((one, other) => (one.name + one.id < other.name + other.id ? -1 : 1))
          .map((schedule) => (
            <ScheduleRow
              key={schedule.id}
              {...{ schedule, workflows }}
              onEdit={() => setOpen({ schedule })}
            />
          ))}
      </Section>
      {open && <ScheduleDialog {...{ ...open, workflows, isOfOne }} onClose={() => setOpen(undefined)} />}
    </>
  );
}
