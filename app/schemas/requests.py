"""The requests about World in Flames, for programs that use the client."""

from ..procedures.wif.engagement.requests import (
    EngagementRequest,
    SeaAircraft,
    SeaCounter,
    SeaForce,
    SeaShip,
)
from ..procedures.wif.requests import (
    AdviceRequest,
    Aircraft,
    CombatRequest,
    Counter,
    DesignationRequest,
    DesignationUnit,
    EventRequest,
    Force,
    GroundUnit,
    Options,
    Ship,
    Weights,
)
from .plays import CorrectionRequest, VoidRequest

__all__ = [
    "AdviceRequest",
    "Aircraft",
    "CombatRequest",
    "CorrectionRequest",
    "Counter",
    "DesignationRequest",
    "DesignationUnit",
    "EngagementRequest",
    "EventRequest",
    "Force",
    "GroundUnit",
    "Options",
    "SeaAircraft",
    "SeaCounter",
    "SeaForce",
    "SeaShip",
    "Ship",
    "VoidRequest",
    "Weights",
]
