"""The `safety` section of lami.yaml. No value switches a rule off."""

from pydantic import Field, model_validator

from lami_bt.files.models import Section


class SafetySettings(Section):
    """Speeds are those of the fastest point of the arm or its load; distances between surfaces."""

    max_speed_m_s: float = Field(0.5, ge=0.05, le=1.0)
    near_speed_m_s: float = Field(0.25, ge=0.05, le=0.5)
    near_m: float = Field(0.5, ge=0.4, le=3.0)
    stop_m: float = Field(0.1, ge=0.05, le=0.3)  # from a moving body part
    passing_speed_m_s: float = Field(0.05, ge=0.025, le=0.1)
    passing_m: float = Field(0.03, ge=0.02, le=0.3)  # from a still body part
    meeting_speed_m_s: float = Field(0.15, ge=0.1, le=0.25)  # at a receiving hand
    hold_s: float = Field(5.0, ge=0.5, le=60.0)  # for a person in the way, before planning again
    stale_s: float = Field(0.3, ge=0.05, le=1.0)  # the age at which poses no longer count
    offer_s: float = Field(6.0, ge=1.0, le=120.0)  # for an offer to be taken

    @model_validator(mode="after")
    def _in_order(self) -> "SafetySettings":
        if self.passing_m > self.stop_m:
            raise ValueError("passing_m is more than stop_m. Lower it, or raise stop_m.")
        return self
