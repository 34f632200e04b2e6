//! ICPC's (Kattis's) package format, in its legacy and its 2025-09 version.

mod constants;
mod data;
mod programs;
mod submissions;

use super::{Kind, Package, refuse};
use crate::exec::Launcher;
use crate::judge::Protocol;
use crate::load::{ProgramFile, ValidatorFile, yaml};
use crate::model::{JudgeLimits, MEGABYTE, Site, files, text};
use anyhow::{Context, Result, bail, ensure};
use constants::Constants;
use programs::Hints;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const MARK: &str = "problem.yaml";
const MAX_YAML_BYTES: u64 = MEGABYTE;
/// What the specification calls typical.
const USUAL_MEMORY_MB: f64 = 2048.0;
const MAX_LIMIT: f64 = 1e6;

/// One package, as it is being read.
struct Reader<'a> {
    folder: &'a Path,
    kind: Kind,
    /// What `problem.yaml` holds.
    settings: Value,
    constants: Constants,
    launcher: &'a Arc<Launcher>,
}

/// A folder's entries, but for those that the format ignores. A folder that is not there has none.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = if folder.is_dir() {
        files::list(folder)?
    } else {
        Vec::new()
    };
    paths.retain(|path| {
        !files::name_of(path).starts_with(['.', '-']) && !path.ends_with("__pycache__")
    });
    Ok(paths)
}

/// Null if there is no such file.
fn read_yaml(path: &Path, constants: &Constants) -> Result<Value> {
    if !path.is_file() {
        return Ok(Value::Null);
    }
    let text = constants.fill(&text::read_text(path, MAX_YAML_BYTES)?);
    let entries = yaml::parse(&text, "key: value");
    Ok(entries
        .with_context(|| format!("cannot read {}", path.display()))?
        .into())
}

pub fn read(folder: &Path, launcher: &Arc<Launcher>) -> Result<Package> {
    let settings = read_yaml(&folder.join(MARK), &Constants::default())?;
    let kind = match yaml::words(&settings["problem_format_version"])
        .concat()
        .as_str()
    {
        "" | "legacy" | "legacy-icpc" => Kind::IcpcLegacy,
        "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" | "draft" => Kind::Icpc,
        other => bail!("banrye does not support version {other} of the format"),
    };
    let reader = Reader {
        folder,
        kind,
        constants: Constants::of(&settings["constants"]),
        settings,
        launcher,
    };
    reader.refuse_what_is_not_supported()?;
    let mut package = reader.with_limits()?;
    package.validators = reader.validators()?;
    let judge = reader.output_validator()?;
    if reader.has_trait("interactive") {
        package.interactor = Some(judge.context("it is interactive, but has no output validator")?);
    } else {
        package.checker = judge;
    }
    package.submissions =
        reader.submissions(package.checker.is_some() || package.interactor.is_some())?;
    reader.add_tests(&mut package)?;
    Ok(package)
}

impl Reader<'_> {
    /// Whether its `type`, or the legacy `validation`, has this word.
    fn has_trait(&self, word: &str) -> bool {
        let traits = ["type", "validation"].map(|key| yaml::words(&self.settings[key]));
        traits.iter().flatten().any(|it| it == word)
    }

    fn refuse_what_is_not_supported(&self) -> Result<()> {
        const KNOWN: [&str; 6] = [
            "pass-fail",
            "scoring",
            "interactive",
            "default",
            "custom",
            "score",
        ];
        for key in ["type", "validation"] {
            for word in yaml::words(&self.settings[key]) {
                refuse(!KNOWN.contains(&word.as_str()), &format!("{word} problems"))?;
            }
        }
        refuse(
            self.folder.join("static_validator").exists(),
            "static validators",
        )?;
        if self.has_trait("scoring") {
            self.launcher
                .control
                .warn("scores are not worked out: each test is only passed or failed");
        }
        Ok(())
    }

    /// The number at a place such as `time_multipliers/ac_to_time_limit`, below `limits`.
    fn limit(&self, place: &str) -> Result<Option<f64>> {
        let value = self.settings["limits"].pointer(&format!("/{place}"));
        let Some(value) = value.filter(|value| !value.is_null()) else {
            return Ok(None);
        };
        match yaml::plain(value).parse() {
            Ok(number) if (0.001..=MAX_LIMIT).contains(&number) => Ok(Some(number)),
            _ => bail!("{place} in {MARK} must be a positive number without a unit, not {value}"),
        }
    }

    /// BAPCtools and DOMjudge keep a legacy package's limit in this file.
    fn stated_seconds(&self) -> Result<Option<f64>> {
        let file = self.folder.join(".timelimit");
        if let stated @ Some(_) = self.limit("time_limit")? {
            return Ok(stated);
        } else if !file.is_file() {
            return Ok(None);
        }
        let seconds = text::read_text(&file, MAX_YAML_BYTES)?.trim().parse();
        seconds
            .map(Some)
            .context(".timelimit must hold a number of seconds")
    }

    fn with_limits(&self) -> Result<Package> {
        let limits = JudgeLimits::stated(
            self.stated_seconds()?
                .map(|seconds| (seconds * 1000.0).round()),
            self.limit("memory")?.or(Some(USUAL_MEMORY_MB)),
            Some(Site::Kattis),
        );
        let title = match &self.settings["name"] {
            Value::Object(names) => names.get("en").or(names.values().next()),
            name => Some(name).filter(|name| !name.is_null()),
        };
        let mut package = Package::empty(self.kind, self.folder, title.map(yaml::plain), limits)?;
        let timing = &mut package.timing;
        let multiplier = self.limit("time_multipliers/ac_to_time_limit")?;
        timing.multiplier = multiplier
            .or(self.limit("time_multiplier")?)
            .unwrap_or(timing.multiplier);
        timing.resolution = self
            .limit("time_resolution")?
            .map_or(timing.resolution, Duration::from_secs_f64);
        package.output_bytes = self
            .limit("output")?
            .map(|size| (size * MEGABYTE as f64) as u64);
        Ok(package)
    }

    /// None at all if one cannot be run, since the others might then admit an invalid input.
    fn validators(&self) -> Result<Vec<ValidatorFile>> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for path in self.programs_in(&self.folder.join(folder))? {
                let name = files::name_of(&path);
                if ValidatorFile::is_checktestdata(&path) {
                    let text = self
                        .constants
                        .fill(&text::read_text(&path, text::MAX_FILE_BYTES)?);
                    validators.push(ValidatorFile::Checktestdata { name, text });
                    continue;
                }
                match self.program(&path, &Hints::default()) {
                    Ok(file) => validators.push(file.speaking(Protocol::Icpc).into()),
                    Err(error) if error.is::<programs::Unsupported>() => {
                        let warning =
                            format!("no input is validated, as {name} cannot be run: {error}");
                        self.launcher.control.warn(warning);
                        return Ok(Vec::new());
                    }
                    Err(error) => {
                        return Err(error.context(format!("cannot use the validator {name}")));
                    }
                }
            }
        }
        Ok(validators)
    }

    fn output_validator(&self) -> Result<Option<ProgramFile>> {
        let (sole, many) = (
            self.folder.join("output_validator"),
            self.folder.join("output_validators"),
        );
        let paths = match &entries(&sole)?[..] {
            _ if self.kind == Kind::IcpcLegacy && !self.has_trait("custom") => return Ok(None),
            [] => self.programs_in(&many)?,
            // A draft kept the program one folder further down.
            [inner] if inner.is_dir() => vec![inner.clone()],
            _ => vec![sole],
        };
        refuse(paths.len() > 1, "several output validators")?;
        ensure!(
            !paths.is_empty() || !self.has_trait("custom"),
            "its validation is custom, but it has no output validator"
        );
        let open = |path: &PathBuf| {
            let file = self.program(path, &Hints::default());
            Ok(file
                .context("cannot use the output validator")?
                .speaking(Protocol::Icpc))
        };
        paths.first().map(open).transpose()
    }
}
