"""The typed values that are stored and answered, and their JSON."""

import ast
import inspect
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Annotated, Any, ClassVar, cast

from msgspec import Raw, Struct, convert, json, structs, to_builtins
from pydantic import (
    BaseModel,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    WithJsonSchema,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

_KINDS = ("boolean", "integer", "string", "array", "object")
# An answer's value. The form of its key says which shape it has.
Value = Annotated[Any, WithJsonSchema({"anyOf": [{"type": kind} for kind in _KINDS]})]


class Reply(BaseModel):
    """A whole answer of the API."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)

    def written(self) -> dict[str, object]:
        """The fields that its JSON has."""
        return vars(self)


class _InReplies:
    """Lets a `Reply` hold a struct.

    So one class serves the rules, the store, the OpenAPI document and the client.
    """

    __slots__ = ()
    # Keeps its name in OpenAPI apart from that of a request's model.
    schema_prefix: ClassVar[str] = ""

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        fields = {
            field.name: core_schema.typed_dict_field(
                handler.generate_schema(field.type), required=field.required
            )
            for field in structs.fields(cast(type[Struct], cls))
        }
        return core_schema.no_info_wrap_validator_function(
            lambda value, _: convert(value, cls),
            core_schema.typed_dict_schema(fields),
            ref=f"{cls.__module__}.{cls.schema_prefix}{cls.__name__}:{id(cls)}",
            serialization=core_schema.plain_serializer_function_ser_schema(to_builtins),
        )

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        described = handler.resolve_ref_schema(handler(schema))
        described["title"] = cls.schema_prefix + cls.__name__
        for base in cls.__mro__[: cls.__mro__.index(_InReplies)]:
            for name, text in _field_docstrings(base):
                described["properties"][name]["description"] = text
        return described


class Data(_InReplies, Struct):
    """A part of a reply that the rules make in numbers. A struct is far quicker than a model."""


class FrozenData(_InReplies, Struct, frozen=True):
    pass


def _field_docstrings(cls: type) -> Iterator[tuple[str, str]]:
    for definition in ast.walk(ast.parse(inspect.getsource(cls))):
        for pair in pairwise(definition.body if isinstance(definition, ast.ClassDef) else ()):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    yield name, inspect.cleandoc(text)


def _fields_of(model: BaseModel) -> object:
    """A reply has all its fields. A request, such as a side's orders, has those that were given."""
    if isinstance(model, Reply):
        return model.written()
    return model.model_dump(exclude_unset=True, exclude_none=True)


encode = json.Encoder(enc_hook=_fields_of).encode
# A stored object's members, left as JSON.
members = json.Decoder(dict[str, Raw]).decode


def _model_from(model: type[BaseModel], value: object) -> BaseModel:
    return model.model_validate(value)


def verbatim(stored: bytes) -> Any:
    """Stands for a typed value in a reply that is made with `model_construct` and only encoded."""
    return Raw(stored)


def decoder[T](kind: type[T]) -> Callable[[bytes], T]:
    """Reads a stored struct, which may hold Pydantic models."""
    return json.Decoder(kind, dec_hook=_model_from).decode
