//! Builds a Rust source that is a program of a Cargo package, with the package's crates.

use super::native::EXECUTABLE;
use super::recipe::Request;
use super::step::{Builder, Step, files_in_rules};
use super::tool::Tool;
use crate::sys::Launch;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "Cargo.toml";

/// The parts of `cargo metadata` that matter here.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

/// A line of what a build prints.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
}

pub struct CargoProgram {
    cargo: Tool,
    manifest: PathBuf,
    /// Such as `--bin=a`.
    selection: String,
    /// Inside the package's own, so that no program that the user has built is replaced.
    target_folder: PathBuf,
}

pub struct CargoBuild {
    /// Holds the executable.
    pub folder: PathBuf,
    /// The package's files that went into it.
    pub sources: Vec<PathBuf>,
}

/// The nearest manifest above the source.
pub fn manifest_above(request: &Request) -> Option<PathBuf> {
    let folder = dunce::canonicalize(request.folder().ok()?).ok()?;
    let mut manifests = folder.ancestors().map(|above| above.join(MANIFEST));
    manifests.find(|manifest| manifest.is_file())
}

impl CargoProgram {
    /// `None` if the source is no program of the package that `manifest` describes.
    pub fn find(manifest: &Path, request: &Request) -> Result<Option<Self>> {
        let cargo = Tool::at(which::which("cargo").context("cargo is not on PATH")?)?;
        let manifest = format!("--manifest-path={}", manifest.display());
        let words = cargo.ask(&["metadata", "--no-deps", "--format-version=1", &manifest])?;
        let metadata: Metadata = serde_json::from_str(&words)?;
        let source = dunce::canonicalize(request.path)?;
        for package in metadata.packages {
            for Target {
                name,
                kind,
                src_path,
            } in package.targets
            {
                let kind = kind
                    .iter()
                    .find(|kind| matches!(kind.as_str(), "bin" | "example"));
                let is_source = dunce::canonicalize(src_path).is_ok_and(|path| path == source);
                if let Some(kind) = kind.filter(|_| is_source) {
                    return Ok(Some(Self {
                        cargo,
                        manifest: package.manifest_path,
                        selection: format!("--{kind}={name}"),
                        target_folder: metadata.target_directory.join("banrye"),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// `options` are for the compiler, on this program alone.
    pub fn build(
        &self,
        request: &Request,
        builder: &dyn Builder,
        options: &[OsString],
    ) -> Result<CargoBuild> {
        let mut launch = Launch::new(&self.cargo.path)
            .args(["rustc", "--release", "--quiet", &self.selection])
            .args(["--message-format=json-render-diagnostics", "--color=never"])
            .arg("--target-dir")
            .arg(&self.target_folder)
            .arg("--")
            .args(options);
        // From here Cargo finds the package, with its settings and its toolchain.
        launch.folder = self.manifest.parent().map(Path::to_owned);
        let step = Step {
            shown_name: request.path.display().to_string(),
            ..Step::compile(&self.cargo, MANIFEST, "", launch)
        };
        let words = builder.run(step)?;
        let messages = words.lines().flat_map(serde_json::from_str::<Message>);
        let executable = messages
            .filter_map(|message| message.executable)
            .next_back();
        let executable = executable.context("cargo has built no executable")?;
        let mut sources = files_in_rules(&executable.with_extension("d")).unwrap_or_default();
        sources.push(self.manifest.clone());
        Ok(CargoBuild {
            folder: builder.keep(&executable, EXECUTABLE)?,
            sources,
        })
    }
}
