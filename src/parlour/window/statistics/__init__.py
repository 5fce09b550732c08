"""The statistics page, and the figures and tables that dialogs share with it."""

from parlour.window.statistics.page import StatisticsPage

__all__ = ["StatisticsPage"]
