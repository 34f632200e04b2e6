//! C#, with .NET as on a judge, or else with Mono.

use super::language::{Allowance, Language, StartCost};
use super::recipe::{Request, Runnable};
use super::step::{Builder, Step};
use super::tool::Tool;
use crate::model::files;
use crate::sys::Launch;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const COPY: &str = "Main.cs";
const ASSEMBLY: &str = "Main.exe";
const FLAGS: [&str; 3] = ["-optimize+", "-unsafe+", "-warn:0"];
/// What a new console project can use without a `using`.
const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

pub const CSHARP: Language = Language {
    name: "csharp",
    title: "C#",
    extensions: &["cs"],
    aliases: &["cs", "c#"],
    tools: &["dotnet", "mcs"],
    interpreters: &["dotnet", "mono"],
    install: "the .NET SDK (conda-forge: dotnet-sdk), or Mono (Debian: apt install mono-mcs)",
    prepare,
    // Neither the user's locale nor a missing ICU library may change how numbers are printed.
    environment: &[
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", Some("1")),
        ("DOTNET_EnableDiagnostics", Some("0")),
        // Otherwise the runtime maps a file far larger than a run may write.
        ("DOTNET_EnableWriteXorExecute", Some("0")),
        ("LC_ALL", Some("C.UTF-8")),
    ],
    time: Allowance { scale: 2, extra: 1 },
    memory: Allowance {
        scale: 2,
        extra: 16,
    },
    least_memory_mb: 64,
    start_cost: StartCost::VirtualMachine,
    out_of_memory_signs: &["System.OutOfMemoryException", "Out of memory."],
    threw: |outcome| {
        outcome
            .stderr
            .to_lowercase()
            .contains("unhandled exception")
    },
    how_to_flush: Some("the writer's Flush()"),
    ..Language::DEFAULTS
};

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = language.tool()?;
    // A `dotnet` may be a runtime alone, with no compiler.
    let cold = match (Sdk::newest(&tool), which::which("mcs")) {
        (Err(_), Ok(mcs)) => with_mono(&Tool::at(mcs)?, request, builder)?,
        (sdk, _) => with_dotnet(&tool, sdk?, request, builder)?,
    };
    Ok(Runnable {
        cold,
        copy_name: Some(COPY.into()),
        ..Runnable::default()
    })
}

/// Finishes a compiler's command, runs it, and gives the assembly.
fn compile(
    tool: &Tool,
    compiler: Launch,
    request: &Request,
    builder: &dyn Builder,
) -> Result<PathBuf> {
    let launch = compiler
        .args(FLAGS)
        .args(request.defines().iter().map(|name| format!("-d:{name}")))
        .arg(format!("-out:{ASSEMBLY}"))
        .args(request.flags)
        .arg(COPY);
    Ok(builder
        .build(request.step(tool, COPY, launch))?
        .join(ASSEMBLY))
}

fn with_mono(tool: &Tool, request: &Request, builder: &dyn Builder) -> Result<Launch> {
    let runtime = which::which("mono").context("C# needs mono beside mcs, on PATH")?;
    let compiler = CSHARP
        .launch(&tool.path)
        .args(["-codepage:utf8", "-r:System.Numerics"]);
    let assembly = compile(tool, compiler, request, builder)?;
    Ok(CSHARP.launch(runtime).arg(assembly))
}

/// Calls the SDK's compiler itself: `dotnet build` wants a project and a network, and takes seconds more.
fn with_dotnet(tool: &Tool, sdk: Sdk, request: &Request, builder: &dyn Builder) -> Result<Launch> {
    let store = |name: &str, text: String| {
        let folder = builder.build(Step::store(name, &text))?;
        anyhow::Ok(folder.join(name))
    };
    let usings = IMPLICIT_USINGS.map(|name| format!("global using {name};\n"));
    let reference = |library: PathBuf| OsString::from_iter(["-r:".as_ref(), library.as_os_str()]);
    let compiler = CSHARP
        .launch(&tool.path)
        .arg(&sdk.compiler)
        .args(["-nologo", "-debug:embedded", "-codepage:65001"])
        .args(sdk.libraries.into_iter().map(reference))
        .arg(store("Usings.cs", usings.concat())?);
    let assembly = compile(tool, compiler, request, builder)?;
    let framework = serde_json::json!({
        "name": "Microsoft.NETCore.App",
        "version": format!("{}.0.0", sdk.major_version),
    });
    let settings = serde_json::json!({"runtimeOptions": {"framework": framework}});
    Ok(CSHARP
        .launch(&tool.path)
        .args(["exec", "--runtimeconfig"])
        .arg(store("runtimeconfig.json", settings.to_string())?)
        .arg(assembly))
}

struct Sdk {
    major_version: String,
    compiler: PathBuf,
    libraries: Vec<PathBuf>,
}

impl Sdk {
    fn newest(tool: &Tool) -> Result<Self> {
        // Oldest first, in lines such as `8.0.408 [/usr/lib/dotnet/sdk]`.
        let listed = tool.ask(&["--list-sdks"])?;
        let (version, place) = listed
            .lines()
            .last()
            .and_then(|line| line.strip_suffix(']')?.split_once(" ["))
            .with_context(|| format!("this dotnet has no SDK; install {}", CSHARP.install))?;
        let major_version = version.split('.').next().unwrap_or_default().to_owned();
        let packs = Path::new(place).with_file_name("packs/Microsoft.NETCore.App.Ref");
        let pack = files::list(&packs)?
            .into_iter()
            .map(|pack| pack.join(format!("ref/net{major_version}.0")))
            .rfind(|folder| folder.is_dir())
            .with_context(|| format!("{} has nothing for SDK {version}", packs.display()))?;
        let mut libraries = files::list(&pack)?;
        libraries.retain(|path| path.extension().is_some_and(|ending| ending == "dll"));
        Ok(Self {
            compiler: Path::new(place)
                .join(version)
                .join("Roslyn/bincore/csc.dll"),
            major_version,
            libraries,
        })
    }
}
