//! Finds the top module, and the files that it needs, in an order in which Yosys can read them.

use super::folder::{File, Folder, Source};
use super::outline::{Unit, uses};
use super::words::{Class, Word};
use crate::{Finding, Kind};
use std::collections::BTreeSet;

#[derive(Debug)]
pub(crate) struct Choice {
    pub top: String,
    /// The top's.
    pub parameters: Vec<String>,
    /// The names of the top and of all that it seems to use, whether a file has them or not.
    pub names: BTreeSet<String>,
    /// The files for Yosys's command line, in order.
    pub compiled: Vec<usize>,
    /// Those, and all that they include or name.
    pub needed: BTreeSet<usize>,
}

fn listed<'a>(units: impl Iterator<Item = (&'a File, &'a Unit)>) -> String {
    let all: Vec<_> =
        units.map(|(file, unit)| format!("`{}` ({})", unit.name, file.name)).collect();
    all.join(", ")
}

impl Folder {
    fn units(&self) -> impl Iterator<Item = (&File, &Unit)> {
        self.files.iter().flat_map(|file| file.units.iter().map(move |unit| (file, unit)))
    }

    /// A test bench has no ports, so it is neither the top nor a reason why another is not.
    fn designs(&self) -> impl Iterator<Item = (&File, &Unit)> {
        self.units()
            .filter(|(file, unit)| file.is_source && unit.is_module && !unit.ports.is_empty())
    }

    fn find_top(&self, pin_names: &[String]) -> Result<String, Finding> {
        let is_used = |name: &String| {
            self.designs().any(|(_, it)| it.name != *name && it.uses.contains(name))
        };
        let fit = |unit: &Unit| unit.ports.iter().filter(|port| pin_names.contains(port)).count();
        let mut tops: Vec<_> = self.designs().filter(|(_, unit)| !is_used(&unit.name)).collect();
        let best = tops.iter().map(|(_, unit)| fit(unit)).max();
        tops.retain(|(_, unit)| Some(fit(unit)) == best);
        match tops.first() {
            Some((_, first)) if tops.iter().all(|(_, unit)| unit.name == first.name) => {
                Ok(first.name.clone())
            }
            Some(_) => {
                let message =
                    format!("Several modules could be the top: {}.", listed(tops.into_iter()));
                Err(Finding::new(Kind::Top, message, "Choose one with --top."))
            }
            None => Err(self.foreign(None).unwrap_or_else(|| {
                let remedy = "A design starts like `module top (input clk, output [15:0] led);`.";
                Finding::new(Kind::Top, "No file has a module with ports.".into(), remedy)
            })),
        }
    }

    fn check_top(&self, top: &str) -> Result<(), Finding> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let (message, remedy) = if !self.units().any(|(_, unit)| unit.name == top && unit.is_module)
        {
            if let Some(finding) = self.foreign(Some(top)) {
                return Err(finding);
            }
            let remedy = match listed(self.designs()) {
                all if all.is_empty() => String::new(),
                all => format!("The modules are {all}."),
            };
            (format!("No file has a module called `{top}`."), remedy)
        } else if !top.chars().all(is_plain) {
            (
                format!("The top cannot be called `{top}`."),
                "Use only letters, digits and `_`.".into(),
            )
        } else {
            return Ok(());
        };
        Err(Finding::new(Kind::Top, message, &remedy).about(top))
    }

    /// The refusal of a module that is VHDL or IP; with no name, of any VHDL.
    pub fn foreign(&self, module: Option<&str>) -> Option<Finding> {
        let entity =
            format!("entity {}", module.map_or(String::new(), |it| it.to_lowercase() + " "));
        let vhdl =
            self.files.iter().filter(|file| file.has_extension(&["vhd", "vhdl"])).find(|file| {
                file.text
                    .to_lowercase()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
                    .contains(&entity)
            });
        if let Some(file) = vhdl {
            let message =
                format!("{} is VHDL, and only Verilog and SystemVerilog can be read.", file.name);
            let finding = Finding::new(Kind::Unsupported, message, "Write that part in Verilog.");
            return Some(Finding { name: module.map(String::from), ..finding });
        }
        let module = module?;
        let is_ip = |file: &File| {
            file.has_extension(&["xci", "xcix", "bd"])
                && file.alias.rsplit_once('.').is_some_and(|(stem, _)| stem == module)
        };
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| module.starts_with(prefix));
        let remedy = if starts(&["clk_wiz", "MMCM", "PLL", "BUFGCE", "BUFGMUX", "BUFR"]) {
            "Use the 100 MHz clock, with a counter that enables your logic in every Nth cycle."
        } else if starts(&["blk_mem_gen", "dist_mem_gen", "RAMB", "RAM32", "RAM64", "xpm_memory"]) {
            "Write the memory as an array, such as `reg [7:0] memory [0:255];`, and fill it with $readmemh."
        } else if starts(&["xadc_wiz", "XADC"]) {
            "The bench has no analogue inputs. Take the value from the switches."
        } else if self.files.iter().any(is_ip)
            || starts(&[
                "ila_",
                "vio_",
                "fifo_generator",
                "xpm_",
                "DSP48",
                "CARRY4",
                "SRL",
                "ODDR",
                "IDDR",
                "STARTUPE2",
                "IBUFDS",
                "OBUFDS",
            ])
            || [
                "FDRE", "FDSE", "FDCE", "FDPE", "LDCE", "PULLUP", "PULLDOWN", "LUT1", "LUT2",
                "LUT3", "LUT4", "LUT5", "LUT6",
            ]
            .contains(&module)
        {
            "Write that part in plain Verilog, or leave it out."
        } else {
            return None;
        };
        let message =
            format!("`{module}` is Xilinx IP or a primitive, which cannot be simulated here.");
        Some(Finding::new(Kind::Unsupported, message, remedy).about(module))
    }

    /// The file and all that it includes, however deeply.
    fn with_includes(&self, file: usize) -> Vec<usize> {
        let (mut all, mut next) = (vec![file], 0);
        while let Some(&from) = all.get(next) {
            for string in self.files[from].after("`include") {
                all.extend(self.named(string, from).filter(|file| !all.contains(file)));
            }
            next += 1;
        }
        all
    }
}

impl Choice {
    pub fn new(
        folder: &Folder,
        top: Option<String>,
        pin_names: &[String],
    ) -> Result<Self, Finding> {
        let top = top.map_or_else(|| folder.find_top(pin_names), Ok)?;
        folder.check_top(&top)?;
        let names = BTreeSet::from([top.clone()]);
        let tops = folder.units().filter(|(_, unit)| unit.name == top);
        let parameters = tops.flat_map(|(_, unit)| unit.parameters.clone()).collect();
        let mut choice =
            Self { top, parameters, names, compiled: Vec::new(), needed: BTreeSet::new() };
        let mut homes = Vec::new();
        let mut waiting = vec![choice.top.clone()];
        while let Some(name) = waiting.pop() {
            let Some(home) = home(folder, &name)? else { continue };
            homes.push(home);
            for file in folder.with_includes(home) {
                let File { words, units, .. } = &folder.files[file];
                let is_outside = |at: &usize| !units.iter().any(|unit| unit.words.contains(at));
                let outside: Vec<_> =
                    (0..words.len()).filter(is_outside).map(|at| words[at].clone()).collect();
                let inside = units
                    .iter()
                    .filter(|unit| unit.name == name)
                    .flat_map(|unit| unit.uses.clone());
                waiting.extend(
                    inside.chain(uses(&outside)).filter(|used| choice.names.insert(used.clone())),
                );
            }
        }
        homes.sort_unstable();
        let declarations = (0..folder.files.len()).filter(|&file| holds_declarations(folder, file));
        for file in declarations.chain(homes) {
            choice.add(folder, file, &mut Vec::new());
        }
        Ok(choice)
    }

    /// Adds a file, after those that have its macros and packages. `open` are waiting for it.
    fn add(&mut self, folder: &Folder, file: usize, open: &mut Vec<usize>) {
        if open.contains(&file) || self.compiled.contains(&file) {
            return;
        }
        open.push(file);
        let own = folder.with_includes(file);
        let words = || own.iter().flat_map(|&file| &folder.files[file].words);
        let mentioned: BTreeSet<&str> = words().map(|word| &*word.text).collect();
        let defines = |file: usize, name: &str| {
            folder.files[file].after("`define").iter().any(|defined| defined.text == name)
        };
        for name in mentioned.iter().filter_map(|word| word.strip_prefix('`')) {
            if !own.iter().chain(&self.needed).any(|&file| defines(file, name)) {
                let all = (0..folder.files.len()).filter(|&file| defines(file, name));
                let is_spare =
                    |file: &usize| folder.files[*file].units.iter().any(|it| !self.has(it));
                if let Some(definer) = all.min_by_key(is_spare) {
                    self.add(folder, definer, open);
                }
            }
        }
        for (other, File { units, .. }) in folder.files.iter().enumerate() {
            if units.iter().any(|unit| !unit.is_module && mentioned.contains(&*unit.name)) {
                self.add(folder, other, open);
            }
        }
        open.pop();
        self.compiled.push(file);
        for &from in &own {
            let strings =
                folder.files[from].words.iter().filter(|word| word.class == Class::String);
            self.needed.extend(strings.filter_map(|string| folder.named(string, from)));
        }
        self.needed.extend(own);
    }

    pub fn has(&self, unit: &Unit) -> bool {
        self.names.contains(&unit.name)
    }

    /// The words of the needed files, but for those of units that are not needed.
    pub fn passages<'a>(&self, folder: &'a Folder) -> Vec<(&'a File, &'a [Word])> {
        let mut passages = Vec::new();
        for &index in &self.needed {
            let file = &folder.files[index];
            if !self.compiled.contains(&index) && !self.is_included(folder, index) {
                continue;
            }
            let mut start = 0;
            for unit in file.units.iter().filter(|unit| !self.has(unit)) {
                passages.push((file, &file.words[start..unit.words.start]));
                start = unit.words.end;
            }
            passages.push((file, &file.words[start..]));
        }
        passages
    }

    fn is_included(&self, folder: &Folder, file: usize) -> bool {
        self.compiled.iter().any(|&from| folder.with_includes(from)[1..].contains(&file))
    }

    /// The needed files as Yosys gets them, and all data, whose names a design may put together.
    pub fn files(&self, folder: &Folder) -> Vec<Source> {
        let mut files = Vec::new();
        for (index, file) in folder.files.iter().enumerate() {
            let is_included = self.is_included(folder, index);
            let text = if is_included && !file.units.is_empty() {
                // However often it is included or compiled, its modules are read once.
                let text = folder.for_yosys(index, &|unit| self.has(unit));
                format!(
                    "`ifndef HAS_READ_FILE_{index} {text}`define HAS_READ_FILE_{index}\n`endif\n"
                )
            } else if is_included || self.compiled.contains(&index) {
                folder.for_yosys(index, &|unit| self.has(unit))
            } else if self.needed.contains(&index) || !file.is_source {
                file.text.clone()
            } else {
                continue;
            };
            files.push(Source { name: file.alias.clone(), bytes: text.into() });
        }
        files
    }
}

/// The file that has a unit. Copies that are word for word the same do not count.
fn home(folder: &Folder, name: &str) -> Result<Option<usize>, Finding> {
    let mut all = Vec::new();
    for (index, file) in folder.files.iter().enumerate() {
        let units = file.units.iter().filter(|unit| unit.name == name);
        all.extend(units.map(|unit| (index, file, &file.words[unit.words.clone()])));
    }
    let Some(&(index, file, words)) = all.first() else { return Ok(None) };
    for &(_, other, others) in
        all.iter().filter(|(_, other, others)| other.is_source && !others[0].is_conditional)
    {
        if !words[0].is_conditional
            && !words.iter().map(|it| &it.text).eq(others.iter().map(|it| &it.text))
        {
            let message =
                format!("There is another module `{name}`, in {}:{}.", file.name, words[0].line);
            let finding = Finding::new(Kind::Top, message, "Remove or rename one of the two.");
            return Err(finding.at(other.place(&others[0])).about(name));
        }
    }
    Ok(Some(index))
}

/// Whether it is a source of types or constants for all modules, which nobody includes.
fn holds_declarations(folder: &Folder, index: usize) -> bool {
    let File { is_source, units, words, .. } = &folder.files[index];
    let has = |texts: &[&str]| words.iter().any(|word| texts.contains(&&*word.text));
    let includes_it = |from: usize| folder.with_includes(from)[1..].contains(&index);
    *is_source
        && units.is_empty()
        && has(&["typedef", "parameter", "localparam", "function", "`define"])
        && !has(&["endmodule"])
        && !(0..folder.files.len()).any(includes_it)
}
