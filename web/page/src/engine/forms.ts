// A command's form, as the catalogue gives it. service/core/form.hpp says what each member means.

export interface DeclaredPart {
  widget:
    | "box"
    | "metric"
    | "limits"
    | "axes"
    | "axisMenu"
    | "goals"
    | "expectations"
    | "army"
    | "unitPrice";
  field: string;
  legend: string;
  id: string;
  required: boolean;
  usual: string;
  placeholder: string;
  add: string;
  forces: number;
  prefersReadings: boolean;
  side: number | null;
}

export interface DeclaredForm {
  command: string;
  tab: string;
  heading: string;
  purpose: string;
  button: string;
  parts: DeclaredPart[];
  folded: DeclaredPart[];
  leastParameters: number;
  saysWhatIsFixed: boolean;
}
