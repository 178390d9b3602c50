#!/usr/bin/env python3
"""Turns the protocol's schema into C, or into its reference page.

    generate.py c NAME.schema FOLDER    writes FOLDER/NAME.h and FOLDER/NAME.c
    generate.py page                    prints docs/protocol.md

introduction.md describes the language.
"""

import re
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
# For each built-in type, its C type and that of a list of it.
BUILT_IN = {
    "int": ("gint64", "IntList"),
    "bool": ("bool", ""),
    "text": ("const char *", "TextList"),
    "bytes": ("Bytes", ""),
    "Value": ("Value", "ValueList"),
}
DECLARATION = re.compile(r"(record|enum|topic) (\w+)((?: \w+)*): (.+)")
FIELD = re.compile(r" {4}(\.\.)?(\w+)(?:/(\w+))?(\?)? ([\[{])?(\w+)[\]}]?(?: = (-?\d+))?: (.+)")
CONSTANT = re.compile(r" {4}([\w.-]+): (.+)")


@dataclass
class Field:
    name: str
    json_name: str
    type: str
    doc: str
    is_included: bool
    is_optional: bool
    bracket: str
    fallback: int


@dataclass
class Declaration:
    keyword: str
    name: str
    arguments: list[str]  # an enum's prefix; a topic's parameters and reply
    doc: str
    fields: list[Field] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)


@dataclass
class Module:
    name: str
    title: str
    uses: list[str] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    visible: dict[str, Declaration] = field(default_factory=dict)


def parse_line(module: Module, line: str) -> None:
    last = module.declarations[-1] if module.declarations else None
    if line.startswith("use "):
        module.uses += line.split()[1:]
        for name in module.uses:
            module.visible |= load(name).visible
    elif match := DECLARATION.fullmatch(line):
        module.declarations.append(Declaration(match[1], match[2], match[3].split(), match[4]))
        module.visible[match[2]] = module.declarations[-1]
    elif last and last.keyword == "enum" and (match := CONSTANT.fullmatch(line)):
        last.constants[match[1]] = match[2]
    elif last and last.keyword == "record" and (match := FIELD.fullmatch(line)):
        dots, name, alias, mark, bracket, type_, fallback, doc = match.groups("")
        # No record holds itself, so the depth of a message is bounded.
        if type_ == last.name or (type_ not in BUILT_IN and type_ not in module.visible):
            raise ValueError(f"{type_} is not declared above")
        optional, default = bool(mark or fallback), int(fallback or 0)
        last.fields.append(Field(name, alias or name, type_, doc, bool(dots), optional, bracket, default))
    elif line:
        raise ValueError("expected a declaration or a member, with its documentation after ': '")


@cache
def load(name: str) -> Module:
    path = HERE / f"{name}.schema"
    title, *lines = path.read_text(encoding="utf-8").splitlines()
    module = Module(name, title.removeprefix("# "))
    for number, line in enumerate(lines, 2):
        try:
            parse_line(module, line)
        except ValueError as error:
            sys.exit(f"{path}:{number}: {error}")
    return module


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[.-]", "_", name).lower()


def all_fields(module: Module, record: Declaration) -> list[Field]:
    """With those of included records in their places."""
    return [
        each
        for member in record.fields
        for each in (all_fields(module, module.visible[member.type]) if member.is_included else [member])
    ]


def has_companion(member: Field) -> bool:
    return member.is_optional and bool(member.bracket or member.type in ("int", "bool", "bytes"))


def c_type(module: Module, member: Field) -> str:
    single, many = BUILT_IN.get(member.type, (member.type, f"{member.type}List"))
    if member.bracket:
        return many
    is_record = member.type not in BUILT_IN and module.visible[member.type].keyword == "record"
    return f"const {single} *" if is_record and member.is_optional else single


def c_members(module: Module, record: Declaration, indent: str) -> list[str]:
    lines = []
    for member in record.fields:
        if member.is_included:
            inner = c_members(module, module.visible[member.type], indent + 8 * " ")
            lines += [f"{indent}union {{", f"{indent}    {member.type} {member.name};"]
            lines += [f"{indent}    struct {{", *inner, f"{indent}    }};", f"{indent}}};"]
        else:
            lines.append(f"{indent}{c_type(module, member)} {member.name}; /* {member.doc} */")
    return lines + [f"{indent}bool has_{each.name};" for each in record.fields if has_companion(each)]


def c_declaration(module: Module, it: Declaration) -> list[str]:
    name = it.name
    if it.keyword == "topic":
        return [
            f"extern const Topic {name}_topic;",
            f"#define QUERY_{name.upper()}(...) \\",
            f"    request_query(&{name}_topic, (const {it.arguments[0]} *){{__VA_ARGS__}})",
        ]
    common = [f"DECLARE_LIST({name}List, {name});", f"extern const Schema {name}_schema;"]
    if it.keyword == "record":
        cleanup = f"G_DEFINE_AUTOPTR_CLEANUP_FUNC({name}, message_unref)"
        return ["typedef struct {", *c_members(module, it, "    "), f"}} {name};", *common, cleanup]
    prefix = it.arguments[0]
    return [
        "typedef enum {",
        *(f"    {prefix}_{snake_case(key).upper()}, /* {doc} */" for key, doc in it.constants.items()),
        f"}} {name};",
        f"#define {snake_case(name).upper()}_COUNT {len(it.constants)}",
        *common,
        f"static inline const char *{snake_case(name)}_name({name} constant)",
        f"{{\n    return {name}_schema.names[constant];\n}}",
    ]


def c_definition(module: Module, it: Declaration) -> list[str]:
    name = it.name
    if it.keyword == "topic":
        params, reply = it.arguments
        return [f'const Topic {name}_topic = {{"{name}", &{params}_schema, &{reply}_schema}};']
    if it.keyword == "enum":
        table = ".names = (const char *const[])"
        rows = [f'    "{key}",' for key in it.constants]
    else:
        table = ".fields = (const SchemaField[])"
        rows = [
            f'    {{"{each.json_name}", &{each.type}_schema, offsetof({name}, {each.name}), '
            f"{f'offsetof({name}, has_{each.name})' if has_companion(each) else 0}, "
            f"{each.is_optional:d}, {bool(each.bracket):d}, {each.bracket == '{':d}, {each.fallback}}},"
            for each in all_fields(module, it)
        ]
    head = f'SCHEMA_{it.keyword.upper()}, "{name}", sizeof({name}), {len(rows)}, {table}'
    return [f"const Schema {name}_schema = {{{head}{{", *rows, "}};"]


def write_if_changed(path: Path, lines: list[str]) -> None:
    """An untouched file keeps its date, so only what uses the changed topic is rebuilt."""
    text = "\n".join(lines) + "\n"
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def write_c(module: Module, folder: Path) -> None:
    notice = f"/* {module.title}. Generated from {module.name}.schema. */"
    header = [notice, "#pragma once", "", '#include "engine/protocol/message.h"']
    header += [f'#include "engine/protocol/schema/{name}.h"' for name in module.uses]
    source = [notice, f'#include "engine/protocol/schema/{module.name}.h"']
    for declaration in module.declarations:
        header += ["", f"/* {declaration.doc} */", *c_declaration(module, declaration)]
        source += ["", *c_definition(module, declaration)]
    write_if_changed(folder / f"{module.name}.h", header)
    write_if_changed(folder / f"{module.name}.c", source)


def link(type_: str) -> str:
    return type_ if type_ in BUILT_IN else f"[{type_}](#{type_.lower()})"


def table_row(member: Field) -> str:
    name = "(all of)" if member.is_included else f"`{member.json_name}{'?' * member.is_optional}`"
    shape = {"": "", "[": "list of ", "{": "map of "}[member.bracket]
    fallback = f" ({member.fallback} if absent)" if member.fallback else ""
    return f"| {name} | {shape}{link(member.type)} | {member.doc}{fallback} |"


def page_section(it: Declaration) -> list[str]:
    if it.keyword == "topic":
        params, reply = map(link, it.arguments)
        return [f"### Topic `{it.name}`", "", f"{it.doc} Takes {params} and replies with {reply}."]
    if it.keyword == "enum":
        table = ["| Name | Meaning |", "|---|---|"]
        table += [f"| `{key}` | {doc} |" for key, doc in it.constants.items()]
    else:
        table = ["| Field | Type | Meaning |", "|---|---|---|", *map(table_row, it.fields)]
    return [f"### {it.name}", "", it.doc, *([""] + table if len(table) > 2 else [])]


def page() -> str:
    lines = (HERE / "introduction.md").read_text(encoding="utf-8").splitlines()
    for name in (HERE / "modules.txt").read_text(encoding="utf-8").split():
        module = load(name)
        lines += ["", f"## {module.title}", "", f"From `{name}.schema`."]
        for declaration in module.declarations:
            lines += ["", *page_section(declaration)]
    return "\n".join(lines) + "\n"


def main(arguments: list[str]) -> None:
    if len(arguments) == 3 and arguments[0] == "c":
        write_c(load(Path(arguments[1]).stem), Path(arguments[2]))
    elif arguments == ["page"]:
        sys.stdout.buffer.write(page().encode())
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
