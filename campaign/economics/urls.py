from django.urls import path

from campaign.economics.market import views as market
from campaign.economics.views import dealing, reading

urlpatterns = [
    path("", reading.money, name="money"),
    path("stream/", reading.stream, name="money-stream"),
    path("ledger.csv", reading.spreadsheet, name="money-csv"),
    path("pay/", dealing.pay, name="money-pay"),
    path("loot/", dealing.loot, name="money-loot"),
    path("living/<slug:character>/", dealing.livelihood, name="money-living"),
    path("loans/", dealing.lend, name="money-lend"),
    path("loans/<slug:loan>/repay/", dealing.repay, name="money-repay"),
    path("loans/<slug:loan>/forgive/", dealing.forgive, name="money-forgive"),
    path("hirelings/", dealing.hire, name="money-hire"),
    path("hirelings/<slug:hireling>/", dealing.hire, name="money-hireling"),
    path("hirelings/<slug:hireling>/pay/", dealing.pay_hireling, name="money-hireling-pay"),
    path("hirelings/<slug:hireling>/dismiss/", dealing.dismiss, name="money-dismiss"),
    path("prices/", market.price, name="market-new-goods"),
    path("prices/<slug:ware>/", market.price, name="market-price"),
    path("market/<slug:character>/", market.market, name="market"),
    path("market/<slug:character>/stream/", market.stream, name="market-stream"),
    path("market/<slug:character>/<slug:deal>/", market.deal, name="market-service"),
    path("market/<slug:character>/<slug:deal>/<str:thing>/", market.deal, name="market-deal"),
]
